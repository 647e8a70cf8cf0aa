# Everything is built in .build/, with a scratch QGIS profile: the user's own is never touched.
RUN := scripts/in-env
ENV := .build/env/.complete
PROFILE := .build/qgis/.complete
PROCESS := $(RUN) qgis_process run crownwise
SHIPPED := __init__.py plugin.py resources.py worker.py engine i18n models processing_provider ui
export A B

.PHONY: demo test lint qgis package check-debian model accuracy bench bench-gpu bench-maps bench-training reference translations pictures

demo: $(PROFILE)
ifeq ($(A),)
	$(PROCESS):samplesurvey -- OUTPUT=demo/sample
	$(PROCESS):detectcrowns -- SEASON_A=demo/sample/sample_season_a.tif \
		SEASON_B=demo/sample/sample_season_b.tif OUTPUT=demo/crowns.gpkg
else
	$(PROCESS):detectcrowns -- SEASON_A="$$A" $${B:+SEASON_B="$$B"} OUTPUT=demo/crowns.gpkg
endif
	$(PROCESS):crownstatistics -- CROWNS=demo/crowns.gpkg OUTPUT=demo/trees.gpkg REPORT=demo/inventory.html \
		$(if $(A),,STANDS=demo/sample/sample_stands.gpkg CHM=demo/sample/sample_chm.tif)
	@echo "Open demo/inventory.html in a browser, and demo/trees.gpkg in QGIS."

test: $(PROFILE)
	QT_QPA_PLATFORM=offscreen $(RUN) python -m pytest $(ARGS)

lint: $(PROFILE)
	$(RUN) ruff check .
	$(RUN) ruff format --check .
	$(RUN) env -u PYTHONPATH MYPYPATH=.build/qgis/profiles/default/python/plugins mypy --package crownwise
	$(RUN) lint-imports --no-cache --no-logo
	$(RUN) flake8 --select QGS --extend-ignore QGS105,QGS2 plugin.py i18n processing_provider ui
	$(RUN) bandit --quiet --skip B101 --recursive $(SHIPPED)

qgis: $(PROFILE)
	$(RUN) qgis --profiles-path .build/qgis

package:
	python3 scripts/package.py

check-debian:
	scripts/check-debian "$$(python3 scripts/package.py)"

# Resumes from runs/shipped. The allocator settings spare glibc from mapping every tensor afresh.
model: $(PROFILE)
	$(RUN) python -m pip install --quiet "transformers>=4.56"
	MALLOC_MMAP_THRESHOLD_=2000000000 MALLOC_TRIM_THRESHOLD_=4000000000 \
		$(RUN) python -m crownwise.models.shipped "$${CROWNWISE_DATA:?}" runs/shipped

accuracy: $(PROFILE)
	$(RUN) python -m crownwise.benchmarks.detection_accuracy $(ARGS)
	$(RUN) python -m crownwise.benchmarks.detection_steadiness $(ARGS)
	$(RUN) python -m crownwise.benchmarks.alignment_accuracy

bench: $(PROFILE) .build/peers
	$(RUN) python -m crownwise.benchmarks.speed $(ARGS)

bench-training: $(PROFILE)
	$(RUN) python -m crownwise.benchmarks.training $(ARGS)

bench-maps: $(PROFILE)
	$(RUN) python -m crownwise.benchmarks.zone_accuracy
	$(RUN) python -m crownwise.benchmarks.species_accuracy $(ARGS)

bench-gpu: $(PROFILE)
	$(RUN) python -m crownwise.benchmarks.gpu

.build/peers: benchmarks/peers.yml
	micromamba create --yes --quiet --prefix "$$PWD/$@" --file $<

pictures: $(PROFILE)
	xvfb-run -a -s "-screen 0 1280x860x24" $(RUN) env -u QT_QPA_PLATFORM qgis --profiles-path .build/qgis \
		--nologo --noversioncheck --code scripts/pictures.py

reference translations: $(PROFILE)
	$(RUN) python -m crownwise.scripts.$@

$(ENV): environment.yml $(wildcard requirements/*.txt)
	scripts/make-env
	touch $@

$(PROFILE): $(ENV) scripts/scratch_profile.py
	$(RUN) python scripts/scratch_profile.py .build/qgis
	touch $@
