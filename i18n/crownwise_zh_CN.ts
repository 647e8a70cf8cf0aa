<?xml version='1.0' encoding='utf-8'?>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
  <extra-provenance>Model-translated. No native speaker has reviewed it.</extra-provenance>
  <context>
    <name>Crownwise</name>
    <message>
      <source>Add an orthomosaic to the project, or load the sample.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Align season B to season A</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Align seasons</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Align, detect and report</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Aligned</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Aligns season B to season A, detects the crowns in both, and writes the inventory. To adapt the chain, open processing_provider/chains/inventory.model3 in the modeler.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Area</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>At most {limit:g} km² can be fetched from {layer}. Choose a smaller area.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Automatic</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Autumn (simulated)</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>B covers {percent:.0f}% of A</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Box</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Cancel</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Cancelled. Nothing was written.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Canopy cover (%)</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Canopy height model</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Check the coordinate systems of these layers.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Choose a polygon layer for the area.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Confidence</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Correction to the east (m)</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Correction to the north (m)</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Creating a private Python environment…</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Crown statistics</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Crowns</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Crowns (preview)</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Crownwise needs to download its libraries once, about 200 MB. QGIS itself is not changed.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Crownwise's engine is not installed yet. Run “Set up the engine” (crownwise:setupengine) once.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Describe a model</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Detect crowns</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Device</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Downloading and installing the libraries…</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Downloads the libraries that Crownwise needs (about 200 MB) into a private folder in your QGIS profile, and tests them. Run it once.
QGIS's own Python is not changed, and if set-up fails, an engine that worked before goes on working. GPU support and training each add several gigabytes.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Draw each tree as</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Fetching {layer}…</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Field that names the stands</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Finds the tree crowns in a colour orthomosaic and measures their widths in metres.
Season A sets the area and the position of the crowns, so use your best leaf-on flight. A second flight of the same forest is optional, and is aligned for you.
Raise the confidence for fewer false trees, or lower it to miss fewer. If big crowns come out in pieces or small ones in clumps, give the typical crown width.
Crowns cut by the edge of the imagery are marked on_edge.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Flip between the seasons</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Folder</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Found {count} crowns on {hectares:.2f} ha.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>From the file</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>GPU support needs Windows or Linux. Set up without it.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Heights</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Heights (simulated)</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Inventory</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Kind of correction</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Largest offset to search (m)</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Load sample</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Lowest confidence (leave empty for the model's own)</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Make a sample survey</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Mean crown width (m)</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Measures each crown and sums up each stand: trees, stems per hectare, canopy cover and crown widths. The report is one file that you can send on.
It takes detected or drawn crowns. Detected ones remember the ground that was surveyed; for drawn ones, give stands or the surveyed area.
With a canopy height model, a tree's height is the highest cell under its crown.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Model</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Model (leave empty for the shipped one)</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>More settings</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Most seasons</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Moves one flight onto another, so that each tree lies in the same place in both.
The target may be another season, or a near-infrared, thermal or height raster. It is written on the reference's grid with all its bands. If the two do not match, nothing is written.
The tie points show the correction measured at each place. Red ones disagreed with their neighbours and were not used.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Name</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>No GPU could be used. Run “Set up the engine” with GPU support and update the graphics driver, or choose the device “auto”.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>No polygon of {file} lies over {crowns}. Choose polygons of this forest, and check the coordinate systems of both.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>None</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Number of trees</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Only one of {reference} and {target} is georeferenced. Georeference the other too.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Only within these polygons</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Only within this extent</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Open report</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Outline</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Pixel size</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Pixel size (m)</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Pixel size of a photo with no georeferencing (m)</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Pixel size of the output (m; leave empty for the reference's grid)</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Point</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Polygon layer</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Prepare</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Preview</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Python interpreter (leave empty to choose automatically)</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>QGIS's Python cannot create an environment in {folder}. On Debian or Ubuntu, install the package python3-venv. Otherwise check the free space there, or choose another Python interpreter in the Processing settings.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Quickly tries the middle of the visible extent.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>RMSE after (m)</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>RMSE before (m)</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Red, green and blue bands of season A</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Red, green and blue bands of season B</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Red, green and blue bands of the reference</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Red, green and blue bands of the target</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Reference (stays in place)</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Report</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Save the crowns</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Saved {count:,} trees to {file}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Save…</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Season A</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Season B</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Seed</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Selected polygons only</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Set up Crownwise</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Set up the engine</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Set-up</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Shipped model</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Shows a model's card: the imagery it is made for, what it learnt from and how well it did.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Stand table</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Stands</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Stands (simulated)</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Stems per hectare</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Step of the width classes (m)</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Summer (simulated)</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Support an NVIDIA graphics card</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Support training</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Surveyed area</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Surveyed area (ha)</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Swap the seasons</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Target (is moved)</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Testing the engine…</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The GPU failed to start, so the CPU is used.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The bands chosen for {file} are {bands}. Choose three, red, green and blue, between 1 and {count}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The chosen area lies outside {file}. Choose an area on the image, and check the coordinate systems of both.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The coordinates of {file} lie outside its coordinate system, {crs}. Assign the right one in the layer's properties.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The engine is already being set up. Wait for that to finish.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The engine stopped unexpectedly ({cause}). Nothing was written. If memory ran out, try a smaller area; otherwise set up the engine again.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The engine's Python interpreter</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The libraries could not be installed ({cause}). Check the internet connection, the proxy under Settings &gt; Options &gt; Network, and the free space. An engine that worked before is unchanged.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The model ran but found no tree in the test scene. Set up the engine again.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The model runs on {provider}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The model's own lowest confidence</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The output would have more than {limit:.0f} billion pixels. Choose a coarser resolution.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The record of surveyed ground stored with {file} is damaged. Give the surveyed area as polygons, or detect the crowns again.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The run failed. See the log messages panel.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The whole card, as JSON</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Tie points</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>To use this engine, clear the Python interpreter in the Processing settings.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Trees</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Trees: {count:,}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Typical crown width</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Typical crown width (m)</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Visible extent</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Whole layer</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Writes a simulated survey of about one hectare to try Crownwise on: two seasons, multispectral, thermal and height rasters, and the true crowns, zones and stands.
It shows no real forest. The same seed always gives the same survey.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>align,coregister,shift,warp,georeference,season</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>exit code {code}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>install,setup,dependencies,gpu</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>inventory,stand,density,cover,width,height,report</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>mean width {width:.1f} m</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>model,card,onnx,credits</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>model,chain,workflow,inventory</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>not georeferenced</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>one or two seasons</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>one season</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>sample,demo,example,simulated</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>tree,crown,count,width,drone,orthomosaic,forest</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>web map, needs an area</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{b} could not be matched to {a} within {limit:g} m. Use season A alone, or turn alignment off (ALIGN) if the two already line up.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{cm:.1f} cm, {hectares:.2f} ha</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{count} feature(s) of {file} have no area and were left out.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{file} cannot be read as a raster ({cause}). It may be missing, cut short or damaged: copy or export it again.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{file} cannot be read as a vector layer ({cause}). Export it again as a GeoPackage.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{file} cannot be run as a model ({cause}). It may be missing, cut short or of another kind: copy or export it again.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{file} cannot be written ({cause}). Check the free space and your right to write there, and close the file if it is open.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{file} covers none of the crowns. Choose the height model of this forest, and check its coordinate system.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{file} does not record the ground that was surveyed, so densities refer to the outline around its crowns. Give the surveyed area or stands for exact ones.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{file} has a colour table. Convert it with Raster &gt; Conversion &gt; PCT to RGB.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{file} has a format that cannot be written here. End its name in one of: {endings}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{file} has more than {limit:,} features. Split it into parts.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{file} has more than {limit:.0f} billion pixels. Split it into parts.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{file} has no coordinate system, so its units are unknown. Assign one in the layer's properties.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{file} has no field “{field}”. Choose one of: {fields}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{file} has no georeferencing or no coordinate system. Give its pixel size in metres (PIXEL_SIZE), georeference it, or assign its coordinate system.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{file} has no usable Crownwise model card. Choose a crown model made by Crownwise, or leave the model empty to use the shipped one.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{file} has pixels of {pixel:.2g} m and the model is made for {wanted:.2g} m. Small crowns will be missed.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{file} has pixels of {pixel:.3g} m, too coarse to show these crowns. Use imagery of {limit:.2g} m or finer, and check the layer's coordinate system.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{file} has {count} band(s), and red, green and blue are not all among their names or colour tags. Use a colour orthomosaic, or choose the three bands under Advanced.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{file} has {count} bands, but a canopy height model has one. Choose the height raster.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{file} holds no data in this area, so nothing was surveyed.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{file} holds no data in this area, so season A is used alone.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{file} holds no image bands. Export the layer as a GeoTIFF.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{file} holds no polygons. Choose a polygon layer.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{file} holds other layers ({layers}), which would be lost. Choose a new file.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{file} is a folder. Give a file name.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{file} is already an input or an output of this run. Choose another name.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{file} is larger than {limit:.0f} GB. Choose a smaller model.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{file} is open in QGIS or another program. Close it there, or choose another name.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{file} is placed by control points only. Rectify it first with Raster &gt; Projections &gt; Warp.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{file} moves {east:.2f} m east and {north:.2f} m north ({kind}, {count} tie points). RMSE is {before:.2f} m before and {after:.2f} m after.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{file} needs two seasons. Give season B too.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{file} takes one season. Leave season B empty.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{file} takes the bands {bands}. Choose a model for red, green and blue.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{file} was made by a newer Crownwise. Update the plugin.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{layer} could not be read ({cause}). Save it to a file and use that.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{layer} is not a file. Give an area or an extent to fetch from it.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{name} cannot be {value:g}. Give a value from {lowest:g} to {highest:g}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{name} cannot be “{value}”. Choose one of: {choices}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{name}: {cm:g} cm, {seasons}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{output} is not a file. Give a file name.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{percent}% · {minutes} min left</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{percent}% · {seconds} s left</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{python} cannot be started ({cause}). Correct or clear the Python interpreter in the Processing settings, or set up the engine again.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{python} cannot load “{package}”. Run “Set up the engine”, and clear the Python interpreter in the Processing settings.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{stems:,.0f} stems per ha</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{target} and {reference} do not match. Check that they show the same place, or raise the largest offset to search.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{target} and {reference} do not overlap. Choose images of the same place, and check their coordinate systems.</source>
      <translation type="unfinished" />
    </message>
  </context>
</TS>