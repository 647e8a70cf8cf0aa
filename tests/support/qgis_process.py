"""The real qgis_process, on a scratch profile."""

import json
import os
import subprocess


class QgisProcess:
    def __init__(self, configuration, folder):
        self.folder = folder
        self.variables = {**os.environ, "QGIS_CUSTOM_CONFIG_PATH": str(configuration)}

    def command(self, name, **parameters):
        lists = {
            key: item if isinstance(item, list) else [item] for key, item in parameters.items()
        }
        values = [f"{key}={value}" for key, items in lists.items() for value in items]
        return ["qgis_process", "--json", "run", f"crownwise:{name}", "--", *values]

    def attempt(self, name, **parameters):
        command = self.command(name, **parameters)
        return subprocess.run(
            command, cwd=self.folder, env=self.variables, capture_output=True, text=True
        )

    def run(self, name, **parameters):
        ended = self.attempt(name, **parameters)
        assert ended.returncode == 0, ended.stdout + ended.stderr
        return json.loads(ended.stdout)["results"]
