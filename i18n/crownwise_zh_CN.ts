<?xml version='1.0' encoding='utf-8'?>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
  <extra-provenance>Model-translated. No native speaker has reviewed it.</extra-provenance>
  <context>
    <name>Crownwise</name>
    <message>
      <source>A Faster R-CNN cannot be pruned. Choose a model of another recipe.</source>
      <translation>Faster R-CNN 无法剪枝。请选择其他方案的模型。</translation>
    </message>
    <message>
      <source>AP50 before</source>
      <translation>之前的 AP50</translation>
    </message>
    <message>
      <source>AP50 on the test blocks</source>
      <translation>测试区块上的 AP50</translation>
    </message>
    <message>
      <source>Accuracy</source>
      <translation>精度</translation>
    </message>
    <message>
      <source>Add an orthomosaic to the project, or load the sample.</source>
      <translation>请向工程添加正射影像，或加载示例。</translation>
    </message>
    <message>
      <source>Align season B to season A</source>
      <translation>将季节 B 配准到季节 A</translation>
    </message>
    <message>
      <source>Align seasons</source>
      <translation>配准季节影像</translation>
    </message>
    <message>
      <source>Align the seasons</source>
      <translation>配准两个季节</translation>
    </message>
    <message>
      <source>Align, detect and report</source>
      <translation>配准、检测并生成报告</translation>
    </message>
    <message>
      <source>Aligned</source>
      <translation>配准结果</translation>
    </message>
    <message>
      <source>Aligns season B to season A, detects the crowns in both, and writes the inventory. To adapt the chain, open processing_provider/chains/inventory.model3 in the modeler.</source>
      <translation>将季节 B 配准到季节 A，用两期影像检测树冠，并生成调查结果。如需调整流程，请在模型构建器中打开 processing_provider/chains/inventory.model3。</translation>
    </message>
    <message>
      <source>Area</source>
      <translation>范围</translation>
    </message>
    <message>
      <source>At most {limit:g} km² can be fetched from {layer}. Choose a smaller area.</source>
      <translation>最多可从 {layer} 获取 {limit:g} km²。请选择更小的范围。</translation>
    </message>
    <message>
      <source>Automatic</source>
      <translation>自动</translation>
    </message>
    <message>
      <source>Autumn (simulated)</source>
      <translation>秋季（模拟）</translation>
    </message>
    <message>
      <source>B covers {percent:.0f}% of A</source>
      <translation>B 覆盖 A 的 {percent:.0f}%</translation>
    </message>
    <message>
      <source>Box</source>
      <translation>矩形框</translation>
    </message>
    <message>
      <source>Box loss</source>
      <translation>边界框损失</translation>
    </message>
    <message>
      <source>Cancel</source>
      <translation>取消</translation>
    </message>
    <message>
      <source>Cancelled. Nothing was written.</source>
      <translation>已取消，未写入任何内容。</translation>
    </message>
    <message>
      <source>Canopy cover (%)</source>
      <translation>冠层覆盖度（%）</translation>
    </message>
    <message>
      <source>Canopy height model</source>
      <translation>冠层高度模型</translation>
    </message>
    <message>
      <source>Check the coordinate systems of these layers.</source>
      <translation>请检查这些图层的坐标系。</translation>
    </message>
    <message>
      <source>Choose a polygon layer for the area.</source>
      <translation>请选择用作范围的面图层。</translation>
    </message>
    <message>
      <source>Class field</source>
      <translation>类别字段</translation>
    </message>
    <message>
      <source>Compare seasons</source>
      <translation>比较季节</translation>
    </message>
    <message>
      <source>Compares detected crowns with crowns that you trust, one to one, and tells how many were found, missed or false, and how right their widths are.
If the reference covers only part of the survey, give that part as the area. Points, such as stems from the field, are matched by distance.
On the map, hits are green, misses blue and false alarms red.</source>
      <translation>将检测到的树冠与可信的树冠一一匹配，给出命中、漏检和误检的数量以及冠幅的准确程度。
若参考数据只覆盖部分调查区域，请将该部分设为范围。点（如实测树干位置）按距离匹配。
地图上绿色为命中，蓝色为漏检，红色为误检。</translation>
    </message>
    <message>
      <source>Confidence</source>
      <translation>置信度</translation>
    </message>
    <message>
      <source>Correct every crown in the chosen area with QGIS's editing tools first. The model then learns from them and detects again.</source>
      <translation>请先用 QGIS 的编辑工具修正所选范围内的每个树冠。模型将据此学习并重新检测。</translation>
    </message>
    <message>
      <source>Correction to the east (m)</source>
      <translation>向东校正量（m）</translation>
    </message>
    <message>
      <source>Correction to the north (m)</source>
      <translation>向北校正量（m）</translation>
    </message>
    <message>
      <source>Creating a private Python environment…</source>
      <translation>正在创建独立的 Python 环境…</translation>
    </message>
    <message>
      <source>Crown radius of points (m)</source>
      <translation>点的树冠半径（m）</translation>
    </message>
    <message>
      <source>Crown statistics</source>
      <translation>树冠统计</translation>
    </message>
    <message>
      <source>Crowns</source>
      <translation>树冠</translation>
    </message>
    <message>
      <source>Crowns (preview)</source>
      <translation>树冠（预览）</translation>
    </message>
    <message>
      <source>Crownwise needs to download its libraries once, about 200 MB. QGIS itself is not changed.</source>
      <translation>Crownwise 需要下载一次所需的库，约 200 MB。QGIS 本身不会被更改。</translation>
    </message>
    <message>
      <source>Crownwise's engine is not installed yet. Run “Set up the engine” (crownwise:setupengine) once.</source>
      <translation>Crownwise 引擎尚未安装。请运行一次“安装引擎”（crownwise:setupengine）。</translation>
    </message>
    <message>
      <source>Describe a model</source>
      <translation>查看模型信息</translation>
    </message>
    <message>
      <source>Detect crowns</source>
      <translation>检测树冠</translation>
    </message>
    <message>
      <source>Detected crowns</source>
      <translation>检测到的树冠</translation>
    </message>
    <message>
      <source>Device</source>
      <translation>计算设备</translation>
    </message>
    <message>
      <source>Downloading and installing the libraries…</source>
      <translation>正在下载并安装库…</translation>
    </message>
    <message>
      <source>Downloads the libraries that Crownwise needs (about 200 MB) into a private folder in your QGIS profile, and tests them. Run it once.
QGIS's own Python is not changed, and if set-up fails, an engine that worked before goes on working. GPU support and training each add several gigabytes.</source>
      <translation>将 Crownwise 所需的库（约 200 MB）下载到 QGIS 用户配置中的独立文件夹并进行测试。只需运行一次。
QGIS 自带的 Python 不会被更改；即使安装失败，原先可用的引擎仍可继续使用。GPU 支持和训练支持各需额外数 GB 空间。</translation>
    </message>
    <message>
      <source>Draw each tree as</source>
      <translation>单木几何形式</translation>
    </message>
    <message>
      <source>Evaluate crowns</source>
      <translation>评估树冠</translation>
    </message>
    <message>
      <source>F1 before</source>
      <translation>之前的 F1</translation>
    </message>
    <message>
      <source>F1 on the crowns kept aside went from {before:.2f} to {after:.2f}. Report: {file}</source>
      <translation>预留树冠上的 F1 由 {before:.2f} 变为 {after:.2f}。报告：{file}</translation>
    </message>
    <message>
      <source>F1 on the test blocks</source>
      <translation>测试区块上的 F1</translation>
    </message>
    <message>
      <source>Fetching {layer}…</source>
      <translation>正在获取 {layer}…</translation>
    </message>
    <message>
      <source>Field that names the stands</source>
      <translation>林分名称字段</translation>
    </message>
    <message>
      <source>Field with the crown radius of points (m)</source>
      <translation>点的树冠半径字段（m）</translation>
    </message>
    <message>
      <source>Field with the measured crown width (m)</source>
      <translation>实测冠幅字段（m）</translation>
    </message>
    <message>
      <source>Finds the tree crowns in a colour orthomosaic and measures their widths in metres.
Season A sets the area and the position of the crowns, so use your best leaf-on flight. A second flight of the same forest is optional, and is aligned for you.
Raise the confidence for fewer false trees, or lower it to miss fewer. If big crowns come out in pieces or small ones in clumps, give the typical crown width.
Crowns cut by the edge of the imagery are marked on_edge.</source>
      <translation>在彩色正射影像中识别树冠，并以米为单位测量冠幅。
季节 A 决定范围和树冠位置，请使用质量最好的有叶期影像。同一片森林的第二期影像为可选项，将自动配准。
提高置信度可减少误检，降低则可减少漏检。若大树冠被分成多块或小树冠连成一片，请给出典型冠幅。
被影像边缘截断的树冠会标记为 on_edge。</translation>
    </message>
    <message>
      <source>Flip between the seasons</source>
      <translation>切换显示季节</translation>
    </message>
    <message>
      <source>Folder</source>
      <translation>文件夹</translation>
    </message>
    <message>
      <source>Found {count} crowns on {hectares:.2f} ha.</source>
      <translation>在 {hectares:.2f} 公顷内找到 {count} 个树冠。</translation>
    </message>
    <message>
      <source>From the file</source>
      <translation>取自文件</translation>
    </message>
    <message>
      <source>GPU support needs Windows or Linux. Set up without it.</source>
      <translation>GPU 支持仅适用于 Windows 或 Linux。请在安装时不要勾选此项。</translation>
    </message>
    <message>
      <source>Give either season A with its crowns, or a dataset folder.</source>
      <translation>请提供季节 A 及其树冠，或提供数据集文件夹，二者择一。</translation>
    </message>
    <message>
      <source>Give from 2 to {limit} seasons to compare.</source>
      <translation>请提供 2 到 {limit} 个季节进行比较。</translation>
    </message>
    <message>
      <source>Going on from step {step}.</source>
      <translation>从第 {step} 步继续。</translation>
    </message>
    <message>
      <source>Greatest distance of a match (m)</source>
      <translation>最大匹配距离（m）</translation>
    </message>
    <message>
      <source>Ground on which every tree is labelled</source>
      <translation>已标注全部树木的区域</translation>
    </message>
    <message>
      <source>Heights</source>
      <translation>树高</translation>
    </message>
    <message>
      <source>Heights (simulated)</source>
      <translation>树高（模拟）</translation>
    </message>
    <message>
      <source>Hits, misses and false alarms</source>
      <translation>命中、漏检和误检</translation>
    </message>
    <message>
      <source>Inventory</source>
      <translation>森林调查</translation>
    </message>
    <message>
      <source>Kind of correction</source>
      <translation>校正类型</translation>
    </message>
    <message>
      <source>Largest offset to search (m)</source>
      <translation>最大搜索偏移（m）</translation>
    </message>
    <message>
      <source>Least overlap of a match (IoU)</source>
      <translation>匹配所需的最小重叠度（IoU）</translation>
    </message>
    <message>
      <source>Load sample</source>
      <translation>加载示例</translation>
    </message>
    <message>
      <source>Lowest confidence (leave empty for the model's own)</source>
      <translation>最低置信度（留空则使用模型默认值）</translation>
    </message>
    <message>
      <source>Make a sample survey</source>
      <translation>生成示例调查数据</translation>
    </message>
    <message>
      <source>Makes a model smaller and faster by removing the channels that it uses least, then trains it again to recover.
Give the data that the model was trained on, with the same seed, so that its test blocks stay unseen. The report shows what the pruning cost.</source>
      <translation>移除模型中最少使用的通道，使其更小、更快，然后重新训练以恢复精度。
请提供训练该模型时所用的数据和相同的随机种子，使测试区块保持未被使用。报告会显示剪枝的代价。</translation>
    </message>
    <message>
      <source>Match by</source>
      <translation>匹配方式</translation>
    </message>
    <message>
      <source>Mean IoU of the hits</source>
      <translation>命中的平均 IoU</translation>
    </message>
    <message>
      <source>Mean crown width (m)</source>
      <translation>平均冠幅（m）</translation>
    </message>
    <message>
      <source>Measures each crown and sums up each stand: trees, stems per hectare, canopy cover and crown widths. The report is one file that you can send on.
It takes detected or drawn crowns. Detected ones remember the ground that was surveyed; for drawn ones, give stands or the surveyed area.
With a canopy height model, a tree's height is the highest cell under its crown.</source>
      <translation>测量每个树冠并按林分汇总：株数、每公顷株数、冠层覆盖度和冠幅。报告为单个文件，可直接转发。
可使用检测或绘制的树冠。检测得到的树冠会记录实际调查范围；绘制的树冠请提供林分或调查范围。
若提供冠层高度模型，树高取树冠下最高的像元。</translation>
    </message>
    <message>
      <source>Minutes to train</source>
      <translation>训练时长（分钟）</translation>
    </message>
    <message>
      <source>Model</source>
      <translation>模型</translation>
    </message>
    <message>
      <source>Model (leave empty for the shipped one)</source>
      <translation>模型（留空则使用内置模型）</translation>
    </message>
    <message>
      <source>Model to go on from</source>
      <translation>起始模型</translation>
    </message>
    <message>
      <source>Model's pixel size</source>
      <translation>模型的像元大小</translation>
    </message>
    <message>
      <source>More settings</source>
      <translation>更多设置</translation>
    </message>
    <message>
      <source>Most seasons</source>
      <translation>最多季节数</translation>
    </message>
    <message>
      <source>Moves one flight onto another, so that each tree lies in the same place in both.
The target may be another season, or a near-infrared, thermal or height raster. It is written on the reference's grid with all its bands. If the two do not match, nothing is written.
The tie points show the correction measured at each place. Red ones disagreed with their neighbours and were not used.</source>
      <translation>将一期影像配准到另一期，使每棵树在两期影像中位置一致。
目标可以是另一个季节的影像，也可以是近红外、热红外或高度栅格。结果保留全部波段，并写到参考影像的网格上。若两者无法匹配，则不写入任何内容。
连接点显示各处测得的校正量。红色的点与相邻点不一致，未被采用。</translation>
    </message>
    <message>
      <source>Name</source>
      <translation>名称</translation>
    </message>
    <message>
      <source>Near infrared, if the model needs it and season A lacks it</source>
      <translation>近红外（模型需要且季节 A 不含时）</translation>
    </message>
    <message>
      <source>New model</source>
      <translation>新模型</translation>
    </message>
    <message>
      <source>No GPU could be used. Run “Set up the engine” with GPU support and update the graphics driver, or choose the device “auto”.</source>
      <translation>没有可用的 GPU。请勾选 GPU 支持后运行“安装引擎”并更新显卡驱动，或将计算设备设为“auto”。</translation>
    </message>
    <message>
      <source>No crown of {file} lies in the area. Choose crowns of this forest, and check their coordinate system.</source>
      <translation>{file} 中没有树冠位于该范围内。请选择这片森林的树冠，并检查其坐标系。</translation>
    </message>
    <message>
      <source>No polygon of {file} lies over {crowns}. Choose polygons of this forest, and check the coordinate systems of both.</source>
      <translation>{file} 中没有与 {crowns} 重叠的多边形。请选择这片森林的多边形，并检查两者的坐标系。</translation>
    </message>
    <message>
      <source>None</source>
      <translation>无</translation>
    </message>
    <message>
      <source>Number of parameters</source>
      <translation>参数量</translation>
    </message>
    <message>
      <source>Number of parameters before</source>
      <translation>之前的参数量</translation>
    </message>
    <message>
      <source>Number of trees</source>
      <translation>株数</translation>
    </message>
    <message>
      <source>Only one of {reference} and {target} is georeferenced. Georeference the other too.</source>
      <translation>{reference} 和 {target} 中只有一个具有地理参考。请为另一个也添加地理参考。</translation>
    </message>
    <message>
      <source>Only within these polygons</source>
      <translation>仅限这些多边形内</translation>
    </message>
    <message>
      <source>Only within this extent</source>
      <translation>仅限此范围内</translation>
    </message>
    <message>
      <source>Open report</source>
      <translation>打开报告</translation>
    </message>
    <message>
      <source>Or a folder of labelled images</source>
      <translation>或已标注图像的文件夹</translation>
    </message>
    <message>
      <source>Outline</source>
      <translation>轮廓</translation>
    </message>
    <message>
      <source>Pixel size</source>
      <translation>像元大小</translation>
    </message>
    <message>
      <source>Pixel size (m)</source>
      <translation>像元大小（m）</translation>
    </message>
    <message>
      <source>Pixel size of a model that does not state its own (m)</source>
      <translation>未注明像元大小的模型所用的像元大小（m）</translation>
    </message>
    <message>
      <source>Pixel size of a photo with no georeferencing (m)</source>
      <translation>无地理参考照片的像元大小（m）</translation>
    </message>
    <message>
      <source>Pixel size of the output (m; leave empty for the reference's grid)</source>
      <translation>输出像元大小（m；留空则使用参考影像的网格）</translation>
    </message>
    <message>
      <source>Point</source>
      <translation>点</translation>
    </message>
    <message>
      <source>Polygon layer</source>
      <translation>面图层</translation>
    </message>
    <message>
      <source>Precision</source>
      <translation>精确率</translation>
    </message>
    <message>
      <source>Prepare</source>
      <translation>数据准备</translation>
    </message>
    <message>
      <source>Preview</source>
      <translation>预览</translation>
    </message>
    <message>
      <source>Prune a detector</source>
      <translation>剪枝检测模型</translation>
    </message>
    <message>
      <source>Python interpreter (leave empty to choose automatically)</source>
      <translation>Python 解释器（留空则自动选择）</translation>
    </message>
    <message>
      <source>QGIS's Python cannot create an environment in {folder}. On Debian or Ubuntu, install the package python3-venv. Otherwise check the free space there, or choose another Python interpreter in the Processing settings.</source>
      <translation>QGIS 的 Python 无法在 {folder} 中创建环境。在 Debian 或 Ubuntu 上，请安装 python3-venv 软件包；否则请检查该位置的可用空间，或在处理设置中选择其他 Python 解释器。</translation>
    </message>
    <message>
      <source>Quickly tries the middle of the visible extent.</source>
      <translation>在可见范围的中部快速试运行。</translation>
    </message>
    <message>
      <source>RMSE after (m)</source>
      <translation>配准后 RMSE（m）</translation>
    </message>
    <message>
      <source>RMSE before (m)</source>
      <translation>配准前 RMSE（m）</translation>
    </message>
    <message>
      <source>Ranking</source>
      <translation>排名</translation>
    </message>
    <message>
      <source>Recall</source>
      <translation>召回率</translation>
    </message>
    <message>
      <source>Recipe</source>
      <translation>模型方案</translation>
    </message>
    <message>
      <source>Red, green and blue bands of season A</source>
      <translation>季节 A 的红、绿、蓝波段</translation>
    </message>
    <message>
      <source>Red, green and blue bands of season B</source>
      <translation>季节 B 的红、绿、蓝波段</translation>
    </message>
    <message>
      <source>Red, green and blue bands of the reference</source>
      <translation>参考影像的红、绿、蓝波段</translation>
    </message>
    <message>
      <source>Red, green and blue bands of the target</source>
      <translation>目标影像的红、绿、蓝波段</translation>
    </message>
    <message>
      <source>Reference (stays in place)</source>
      <translation>参考影像（保持不动）</translation>
    </message>
    <message>
      <source>Reference crowns</source>
      <translation>参考树冠</translation>
    </message>
    <message>
      <source>Report</source>
      <translation>报告</translation>
    </message>
    <message>
      <source>Save the crowns</source>
      <translation>保存树冠</translation>
    </message>
    <message>
      <source>Saved {count:,} trees to {file}.</source>
      <translation>已将 {count:,} 棵树保存到 {file}。</translation>
    </message>
    <message>
      <source>Save…</source>
      <translation>保存…</translation>
    </message>
    <message>
      <source>Season A</source>
      <translation>季节 A</translation>
    </message>
    <message>
      <source>Season B</source>
      <translation>季节 B</translation>
    </message>
    <message>
      <source>Seasons</source>
      <translation>季节影像</translation>
    </message>
    <message>
      <source>Seed</source>
      <translation>随机种子</translation>
    </message>
    <message>
      <source>Selected polygons only</source>
      <translation>仅选中的多边形</translation>
    </message>
    <message>
      <source>Set up Crownwise</source>
      <translation>安装 Crownwise</translation>
    </message>
    <message>
      <source>Set up the engine</source>
      <translation>安装引擎</translation>
    </message>
    <message>
      <source>Set-up</source>
      <translation>安装</translation>
    </message>
    <message>
      <source>Share of the parameters to remove</source>
      <translation>要移除的参数比例</translation>
    </message>
    <message>
      <source>Shipped model</source>
      <translation>内置模型</translation>
    </message>
    <message>
      <source>Shows a model's card: the imagery it is made for, what it learnt from and how well it did.</source>
      <translation>显示模型卡：适用的影像、训练数据及其精度。</translation>
    </message>
    <message>
      <source>Stand table</source>
      <translation>林分统计表</translation>
    </message>
    <message>
      <source>Stands</source>
      <translation>林分</translation>
    </message>
    <message>
      <source>Stands (simulated)</source>
      <translation>林分（模拟）</translation>
    </message>
    <message>
      <source>Stems per hectare</source>
      <translation>每公顷株数</translation>
    </message>
    <message>
      <source>Step of the width classes (m)</source>
      <translation>冠幅分级间距（m）</translation>
    </message>
    <message>
      <source>Step {step}: validation AP is {score:.3f}.</source>
      <translation>第 {step} 步：验证集 AP 为 {score:.3f}。</translation>
    </message>
    <message>
      <source>Summer (simulated)</source>
      <translation>夏季（模拟）</translation>
    </message>
    <message>
      <source>Support an NVIDIA graphics card</source>
      <translation>支持 NVIDIA 显卡</translation>
    </message>
    <message>
      <source>Support training</source>
      <translation>支持训练</translation>
    </message>
    <message>
      <source>Surveyed area</source>
      <translation>调查范围</translation>
    </message>
    <message>
      <source>Surveyed area (ha)</source>
      <translation>调查面积（公顷）</translation>
    </message>
    <message>
      <source>Swap the seasons</source>
      <translation>互换两个季节</translation>
    </message>
    <message>
      <source>Target (is moved)</source>
      <translation>目标影像（将被移动）</translation>
    </message>
    <message>
      <source>Teaches the shipped model your own forest, from crowns that you drew or corrected. A few hundred crowns and five minutes are a good start.
Label every tree on some ground, and give that ground as polygons: an unlabelled tree there is learnt as not a tree. Part of the ground is kept aside, and the report shows the scores on it before and after.
A stopped run goes on where it was when you start it again with the same inputs. The engine must be set up with training support.</source>
      <translation>用您绘制或修正的树冠，让内置模型学习您的森林。可从几百个树冠、五分钟开始。
请标注某片区域内的每一棵树，并用多边形给出该区域：其中未标注的树会被学成“不是树”。部分区域会被预留，报告给出训练前后在其上的得分。
中断的训练在以相同输入再次启动时会从中断处继续。安装引擎时须勾选训练支持。</translation>
    </message>
    <message>
      <source>Tells you when to fly: it detects crowns in each season and in each pair of seasons, and ranks them against your reference crowns.
Put first the season that the crowns were drawn on. The others are aligned to it.</source>
      <translation>帮助确定航拍时间：分别用每个季节和每对季节检测树冠，并依据参考树冠排名。
请将绘制树冠所依据的季节放在第一位，其余季节会配准到它。</translation>
    </message>
    <message>
      <source>Testing the engine…</source>
      <translation>正在测试引擎…</translation>
    </message>
    <message>
      <source>The GPU failed to start, so the CPU is used.</source>
      <translation>GPU 启动失败，改用 CPU。</translation>
    </message>
    <message>
      <source>The bands chosen for {file} are {bands}. Choose three, red, green and blue, between 1 and {count}.</source>
      <translation>为 {file} 选择的波段是 {bands}。请在 1 到 {count} 之间选择红、绿、蓝三个波段。</translation>
    </message>
    <message>
      <source>The best season or pair</source>
      <translation>最佳季节或组合</translation>
    </message>
    <message>
      <source>The chosen area lies outside {file}. Choose an area on the image, and check the coordinate systems of both.</source>
      <translation>所选范围位于 {file} 之外。请选择影像上的范围，并检查两者的坐标系。</translation>
    </message>
    <message>
      <source>The coordinates of {file} lie outside its coordinate system, {crs}. Assign the right one in the layer's properties.</source>
      <translation>{file} 的坐标超出了其坐标系 {crs} 的范围。请在图层属性中指定正确的坐标系。</translation>
    </message>
    <message>
      <source>The engine is already being set up. Wait for that to finish.</source>
      <translation>引擎正在安装中，请等待其完成。</translation>
    </message>
    <message>
      <source>The engine stopped unexpectedly ({cause}). Nothing was written. If memory ran out, try a smaller area; otherwise set up the engine again.</source>
      <translation>引擎意外停止（{cause}），未写入任何内容。若是内存不足，请尝试更小的范围；否则请重新安装引擎。</translation>
    </message>
    <message>
      <source>The engine's Python interpreter</source>
      <translation>引擎的 Python 解释器</translation>
    </message>
    <message>
      <source>The exported model does not give the trained network's results. Set up the engine again to renew torch and ONNX Runtime.</source>
      <translation>导出的模型与训练所得网络的结果不一致。请重新安装引擎以更新 torch 和 ONNX Runtime。</translation>
    </message>
    <message>
      <source>The field “{field}” of {file} holds “{value}”. Use numbers in metres, or leave it empty.</source>
      <translation>{file} 的字段“{field}”中含有“{value}”。请使用以米为单位的数字，或留空。</translation>
    </message>
    <message>
      <source>The labelled area holds {count} crown(s), too few or too close together to train and test on. Label at least {limit}, and better some hundreds.</source>
      <translation>标注区域内有 {count} 个树冠，数量过少或过于集中，无法训练和测试。请至少标注 {limit} 个，最好几百个。</translation>
    </message>
    <message>
      <source>The labelled area is over {limit:.0f} ha. Choose a smaller one.</source>
      <translation>标注区域超过 {limit:.0f} 公顷。请选择更小的区域。</translation>
    </message>
    <message>
      <source>The labels have {count} classes, and the limit is {limit}. Check the class field.</source>
      <translation>标注含有 {count} 个类别，上限为 {limit}。请检查类别字段。</translation>
    </message>
    <message>
      <source>The labels need the model's own classes: {classes}.</source>
      <translation>标注须使用模型自身的类别：{classes}。</translation>
    </message>
    <message>
      <source>The libraries could not be installed ({cause}). Check the internet connection, the proxy under Settings &gt; Options &gt; Network, and the free space. An engine that worked before is unchanged.</source>
      <translation>无法安装库（{cause}）。请检查网络连接、“设置 &gt; 选项 &gt; 网络”中的代理以及可用空间。原先可用的引擎未被更改。</translation>
    </message>
    <message>
      <source>The model needs near infrared, and no band of {file} is known to be that. Give the near-infrared band as a raster of its own (NIR).</source>
      <translation>模型需要近红外，但无法确定 {file} 的哪个波段是近红外。请单独提供近红外栅格（NIR）。</translation>
    </message>
    <message>
      <source>The model ran but found no tree in the test scene. Set up the engine again.</source>
      <translation>模型已运行，但未在测试场景中找到树木。请重新安装引擎。</translation>
    </message>
    <message>
      <source>The model runs on {provider}.</source>
      <translation>模型运行于 {provider}。</translation>
    </message>
    <message>
      <source>The model's own lowest confidence</source>
      <translation>模型默认的最低置信度</translation>
    </message>
    <message>
      <source>The output would have more than {limit:.0f} billion pixels. Choose a coarser resolution.</source>
      <translation>输出将超过 {limit:.0f} × 10⁹ 个像元。请选择更低的分辨率。</translation>
    </message>
    <message>
      <source>The pretrained backbone could not be downloaded ({cause}), so it starts from nothing and needs far longer to learn.</source>
      <translation>无法下载预训练主干网络（{cause}），因此将从零开始训练，所需时间会长得多。</translation>
    </message>
    <message>
      <source>The record of surveyed ground stored with {file} is damaged. Give the surveyed area as polygons, or detect the crowns again.</source>
      <translation>随 {file} 保存的调查范围记录已损坏。请用多边形提供调查范围，或重新检测树冠。</translation>
    </message>
    <message>
      <source>The run failed. See the log messages panel.</source>
      <translation>运行失败。请查看日志消息面板。</translation>
    </message>
    <message>
      <source>The whole card, as JSON</source>
      <translation>完整模型卡（JSON）</translation>
    </message>
    <message>
      <source>Tie points</source>
      <translation>连接点</translation>
    </message>
    <message>
      <source>To use this engine, clear the Python interpreter in the Processing settings.</source>
      <translation>要使用此引擎，请清空处理设置中的 Python 解释器。</translation>
    </message>
    <message>
      <source>Train a detector</source>
      <translation>训练检测模型</translation>
    </message>
    <message>
      <source>Train on these</source>
      <translation>用这些树冠训练</translation>
    </message>
    <message>
      <source>Training cannot go on from {file}, because {weights} is missing beside it or damaged. Keep a Crownwise model's two files together.</source>
      <translation>无法从 {file} 继续训练，因为其旁边的 {weights} 缺失或已损坏。请将 Crownwise 模型的两个文件放在一起。</translation>
    </message>
    <message>
      <source>Training did not beat the starting model, which is kept. Label more crowns, or train for longer.</source>
      <translation>训练结果未超过起始模型，已保留起始模型。请标注更多树冠或延长训练时间。</translation>
    </message>
    <message>
      <source>Training needs more libraries. Run “Set up the engine” with training support.</source>
      <translation>训练需要更多的库。请勾选训练支持后运行“安装引擎”。</translation>
    </message>
    <message>
      <source>Trees</source>
      <translation>单木</translation>
    </message>
    <message>
      <source>Trees: {count:,}</source>
      <translation>株数：{count:,}</translation>
    </message>
    <message>
      <source>Typical crown width</source>
      <translation>典型冠幅</translation>
    </message>
    <message>
      <source>Typical crown width (m)</source>
      <translation>典型冠幅（m）</translation>
    </message>
    <message>
      <source>Visible extent</source>
      <translation>可见范围</translation>
    </message>
    <message>
      <source>Whole layer</source>
      <translation>整个图层</translation>
    </message>
    <message>
      <source>Width MAE (m)</source>
      <translation>冠幅 MAE（m）</translation>
    </message>
    <message>
      <source>Width RMSE (m)</source>
      <translation>冠幅 RMSE（m）</translation>
    </message>
    <message>
      <source>Width R²</source>
      <translation>冠幅 R²</translation>
    </message>
    <message>
      <source>Width bias (m)</source>
      <translation>冠幅偏差（m）</translation>
    </message>
    <message>
      <source>Writes a simulated survey of about one hectare to try Crownwise on: two seasons, multispectral, thermal and height rasters, and the true crowns, zones and stands.
It shows no real forest. The same seed always gives the same survey.</source>
      <translation>生成约一公顷的模拟调查数据以试用 Crownwise：两个季节的影像，多光谱、热红外和高度栅格，以及真实的树冠、结构分区和林分。
它并非真实森林。相同的随机种子总是生成相同的数据。</translation>
    </message>
    <message>
      <source>accuracy,precision,recall,f1,validation,width</source>
      <translation>精度,精确率,召回率,f1,验证,冠幅</translation>
    </message>
    <message>
      <source>align,coregister,shift,warp,georeference,season</source>
      <translation>配准,对齐,平移,变形,地理参考,季节</translation>
    </message>
    <message>
      <source>exit code {code}</source>
      <translation>退出码 {code}</translation>
    </message>
    <message>
      <source>install,setup,dependencies,gpu</source>
      <translation>安装,设置,依赖,gpu</translation>
    </message>
    <message>
      <source>inventory,stand,density,cover,width,height,report</source>
      <translation>调查,林分,密度,覆盖度,冠幅,树高,报告</translation>
    </message>
    <message>
      <source>mean width {width:.1f} m</source>
      <translation>平均冠幅 {width:.1f} m</translation>
    </message>
    <message>
      <source>model,card,onnx,credits</source>
      <translation>模型,模型卡,onnx,来源</translation>
    </message>
    <message>
      <source>model,chain,workflow,inventory</source>
      <translation>模型,流程,工作流,调查</translation>
    </message>
    <message>
      <source>not georeferenced</source>
      <translation>无地理参考</translation>
    </message>
    <message>
      <source>one or two seasons</source>
      <translation>一个或两个季节</translation>
    </message>
    <message>
      <source>one season</source>
      <translation>一个季节</translation>
    </message>
    <message>
      <source>prune,compress,faster,model</source>
      <translation>剪枝,压缩,加速,模型</translation>
    </message>
    <message>
      <source>sample,demo,example,simulated</source>
      <translation>样例,演示,示例,模拟</translation>
    </message>
    <message>
      <source>season,compare,rank,flight,date</source>
      <translation>季节,比较,排名,航拍,日期</translation>
    </message>
    <message>
      <source>train,fine-tune,learn,model,yolo</source>
      <translation>训练,微调,学习,模型,yolo</translation>
    </message>
    <message>
      <source>tree,crown,count,width,drone,orthomosaic,forest</source>
      <translation>树木,树冠,计数,冠幅,无人机,正射影像,森林</translation>
    </message>
    <message>
      <source>web map, needs an area</source>
      <translation>网络地图，需指定范围</translation>
    </message>
    <message>
      <source>{b} could not be matched to {a} within {limit:g} m. Use season A alone, or turn alignment off (ALIGN) if the two already line up.</source>
      <translation>在 {limit:g} m 内无法将 {b} 与 {a} 匹配。请仅使用季节 A；若两者已对齐，可关闭配准（ALIGN）。</translation>
    </message>
    <message>
      <source>{cm:.1f} cm, {hectares:.2f} ha</source>
      <translation>{cm:.1f} cm，{hectares:.2f} 公顷</translation>
    </message>
    <message>
      <source>{count} crown(s) of {file} lie off the image or have no radius, and were left out.</source>
      <translation>{file} 中有 {count} 个树冠位于影像之外或没有半径，已被略过。</translation>
    </message>
    <message>
      <source>{count} feature(s) of {file} have no area and were left out.</source>
      <translation>{file} 中有 {count} 个要素没有面积，已被略过。</translation>
    </message>
    <message>
      <source>{count} image(s) have no labels and were left out.</source>
      <translation>有 {count} 张图像没有标注，已被略过。</translation>
    </message>
    <message>
      <source>{file} cannot be read as a raster ({cause}). It may be missing, cut short or damaged: copy or export it again.</source>
      <translation>无法将 {file} 作为栅格读取（{cause}）。文件可能缺失、不完整或已损坏，请重新复制或导出。</translation>
    </message>
    <message>
      <source>{file} cannot be read as a vector layer ({cause}). Export it again as a GeoPackage.</source>
      <translation>无法将 {file} 作为矢量图层读取（{cause}）。请重新导出为 GeoPackage。</translation>
    </message>
    <message>
      <source>{file} cannot be read as labels ({cause}). Correct it, or export the labels again.</source>
      <translation>无法将 {file} 作为标注读取（{cause}）。请修正，或重新导出标注。</translation>
    </message>
    <message>
      <source>{file} cannot be run as a model ({cause}). It may be missing, cut short or of another kind: copy or export it again.</source>
      <translation>无法将 {file} 作为模型运行（{cause}）。文件可能缺失、不完整或类型不符，请重新复制或导出。</translation>
    </message>
    <message>
      <source>{file} cannot be written ({cause}). Check the free space and your right to write there, and close the file if it is open.</source>
      <translation>无法写入 {file}（{cause}）。请检查可用空间和写入权限；若文件已打开，请先关闭。</translation>
    </message>
    <message>
      <source>{file} covers none of the crowns. Choose the height model of this forest, and check its coordinate system.</source>
      <translation>{file} 未覆盖任何树冠。请选择这片森林的高度模型，并检查其坐标系。</translation>
    </message>
    <message>
      <source>{file} does not record the ground that was surveyed, so densities refer to the outline around its crowns. Give the surveyed area or stands for exact ones.</source>
      <translation>{file} 未记录调查范围，因此密度按树冠的外包轮廓计算。请提供调查范围或林分以获得准确值。</translation>
    </message>
    <message>
      <source>{file} does not say what pixel size it was trained on. Give it in metres (MODEL_RESOLUTION).</source>
      <translation>{file} 未注明训练时的像元大小。请以米为单位给出（MODEL_RESOLUTION）。</translation>
    </message>
    <message>
      <source>{file} has a colour table. Convert it with Raster &gt; Conversion &gt; PCT to RGB.</source>
      <translation>{file} 带有颜色表。请用“栅格 &gt; 转换 &gt; PCT 转 RGB”进行转换。</translation>
    </message>
    <message>
      <source>{file} has a format that cannot be written here. End its name in one of: {endings}.</source>
      <translation>此处无法写入 {file} 的格式。请使用以下扩展名之一：{endings}。</translation>
    </message>
    <message>
      <source>{file} has more than {limit:,} features. Split it into parts.</source>
      <translation>{file} 的要素超过 {limit:,} 个。请将其分割。</translation>
    </message>
    <message>
      <source>{file} has more than {limit:.0f} billion pixels. Split it into parts.</source>
      <translation>{file} 的像元超过 {limit:.0f} × 10⁹ 个。请将其分割。</translation>
    </message>
    <message>
      <source>{file} has no coordinate system, so its units are unknown. Assign one in the layer's properties.</source>
      <translation>{file} 没有坐标系，因此单位未知。请在图层属性中指定坐标系。</translation>
    </message>
    <message>
      <source>{file} has no field “{field}”. Choose one of: {fields}.</source>
      <translation>{file} 没有字段“{field}”。请从以下字段中选择：{fields}。</translation>
    </message>
    <message>
      <source>{file} has no georeferencing or no coordinate system. Give its pixel size in metres (PIXEL_SIZE), georeference it, or assign its coordinate system.</source>
      <translation>{file} 没有地理参考或坐标系。请给出以米为单位的像元大小（PIXEL_SIZE），或为其添加地理参考、指定坐标系。</translation>
    </message>
    <message>
      <source>{file} has no usable model card. Export the model again, or leave the model empty to use the shipped one.</source>
      <translation>{file} 没有可用的模型卡。请重新导出模型，或将模型留空以使用内置模型。</translation>
    </message>
    <message>
      <source>{file} has pixels of {pixel:.2g} m and the model is made for {wanted:.2g} m. Small crowns will be missed.</source>
      <translation>{file} 的像元为 {pixel:.2g} m，而模型适用于 {wanted:.2g} m。小树冠会被漏检。</translation>
    </message>
    <message>
      <source>{file} has pixels of {pixel:.3g} m, too coarse to show these crowns. Use imagery of {limit:.2g} m or finer, and check the layer's coordinate system.</source>
      <translation>{file} 的像元为 {pixel:.3g} m，过于粗糙，无法分辨这些树冠。请使用 {limit:.2g} m 或更精细的影像，并检查图层的坐标系。</translation>
    </message>
    <message>
      <source>{file} has {count} band(s), and red, green and blue are not all among their names or colour tags. Use a colour orthomosaic, or choose the three bands under Advanced.</source>
      <translation>{file} 有 {count} 个波段，其名称或颜色标记中没有完整的红、绿、蓝。请使用彩色正射影像，或在高级参数中选择这三个波段。</translation>
    </message>
    <message>
      <source>{file} has {count} bands, but a canopy height model has one. Choose the height raster.</source>
      <translation>{file} 有 {count} 个波段，而冠层高度模型只有一个。请选择高度栅格。</translation>
    </message>
    <message>
      <source>{file} holds no data in this area, and is not used.</source>
      <translation>{file} 在此范围内没有数据，未被使用。</translation>
    </message>
    <message>
      <source>{file} holds no data in this area, so nothing was surveyed.</source>
      <translation>{file} 在此范围内没有数据，因此未调查任何区域。</translation>
    </message>
    <message>
      <source>{file} holds no data. Choose another image.</source>
      <translation>{file} 没有数据。请选择其他影像。</translation>
    </message>
    <message>
      <source>{file} holds no image bands. Export the layer as a GeoTIFF.</source>
      <translation>{file} 不含影像波段。请将图层导出为 GeoTIFF。</translation>
    </message>
    <message>
      <source>{file} holds no polygons. Choose a polygon layer.</source>
      <translation>{file} 不含多边形。请选择面图层。</translation>
    </message>
    <message>
      <source>{file} holds other layers ({layers}), which would be lost. Choose a new file.</source>
      <translation>{file} 含有其他图层（{layers}），覆盖会导致它们丢失。请选择新文件。</translation>
    </message>
    <message>
      <source>{file} holds points. Give their crown radius, or a field that holds it.</source>
      <translation>{file} 是点图层。请给出树冠半径，或包含半径的字段。</translation>
    </message>
    <message>
      <source>{file} is a folder. Give a file name.</source>
      <translation>{file} 是文件夹。请给出文件名。</translation>
    </message>
    <message>
      <source>{file} is already an input or an output of this run. Choose another name.</source>
      <translation>{file} 已是本次运行的输入或输出。请换一个名称。</translation>
    </message>
    <message>
      <source>{file} is larger than {limit:.0f} GB. Choose a smaller model.</source>
      <translation>{file} 大于 {limit:.0f} GB。请选择更小的模型。</translation>
    </message>
    <message>
      <source>{file} is not a detector of a kind that Crownwise knows. Choose a Crownwise, YOLO or Deepness detection model.</source>
      <translation>{file} 不是 Crownwise 支持的检测模型类型。请选择 Crownwise、YOLO 或 Deepness 的检测模型。</translation>
    </message>
    <message>
      <source>{file} is open in QGIS or another program. Close it there, or choose another name.</source>
      <translation>{file} 已在 QGIS 或其他程序中打开。请先关闭，或换一个名称。</translation>
    </message>
    <message>
      <source>{file} is placed by control points only. Rectify it first with Raster &gt; Projections &gt; Warp.</source>
      <translation>{file} 仅由控制点定位。请先用“栅格 &gt; 投影 &gt; 变形”进行校正。</translation>
    </message>
    <message>
      <source>{file} moves {east:.2f} m east and {north:.2f} m north ({kind}, {count} tie points). RMSE is {before:.2f} m before and {after:.2f} m after.</source>
      <translation>{file} 向东移动 {east:.2f} m、向北移动 {north:.2f} m（{kind}，{count} 个连接点）。RMSE 由 {before:.2f} m 变为 {after:.2f} m。</translation>
    </message>
    <message>
      <source>{file} needs two seasons. Give season B too.</source>
      <translation>{file} 需要两个季节。请同时提供季节 B。</translation>
    </message>
    <message>
      <source>{file} takes one season. Leave season B empty.</source>
      <translation>{file} 只接受一个季节。请将季节 B 留空。</translation>
    </message>
    <message>
      <source>{file} takes the bands {bands}. Choose a model for red, green and blue.</source>
      <translation>{file} 需要波段 {bands}。请选择适用于红、绿、蓝波段的模型。</translation>
    </message>
    <message>
      <source>{file} takes {count} bands. Choose a model for red, green and blue.</source>
      <translation>{file} 需要 {count} 个波段。请选择适用于红、绿、蓝波段的模型。</translation>
    </message>
    <message>
      <source>{file} was made by a newer Crownwise. Update the plugin.</source>
      <translation>{file} 由更新版本的 Crownwise 生成。请更新插件。</translation>
    </message>
    <message>
      <source>{folder} holds no labelled images. It needs YOLO, Pascal VOC, COCO or Labelme labels.</source>
      <translation>{folder} 中没有已标注的图像。需要 YOLO、Pascal VOC、COCO 或 Labelme 格式的标注。</translation>
    </message>
    <message>
      <source>{layer} could not be read ({cause}). Save it to a file and use that.</source>
      <translation>无法读取 {layer}（{cause}）。请将其保存为文件后再使用。</translation>
    </message>
    <message>
      <source>{layer} is not a file. Give an area or an extent to fetch from it.</source>
      <translation>{layer} 不是文件。请给出要获取的多边形或范围。</translation>
    </message>
    <message>
      <source>{name} cannot be {value:g}. Give a value from {lowest:g} to {highest:g}.</source>
      <translation>{name} 不能为 {value:g}。请给出 {lowest:g} 到 {highest:g} 之间的值。</translation>
    </message>
    <message>
      <source>{name} cannot be “{value}”. Choose one of: {choices}.</source>
      <translation>{name} 不能为“{value}”。请从以下选项中选择：{choices}。</translation>
    </message>
    <message>
      <source>{name}: {cm:g} cm, {seasons}</source>
      <translation>{name}：{cm:g} cm，{seasons}</translation>
    </message>
    <message>
      <source>{output} is not a file. Give a file name.</source>
      <translation>{output} 不是文件。请给出文件名。</translation>
    </message>
    <message>
      <source>{percent}% · {minutes} min left</source>
      <translation>{percent}% · 剩余 {minutes} 分钟</translation>
    </message>
    <message>
      <source>{percent}% · {seconds} s left</source>
      <translation>{percent}% · 剩余 {seconds} 秒</translation>
    </message>
    <message>
      <source>{python} cannot be started ({cause}). Correct or clear the Python interpreter in the Processing settings, or set up the engine again.</source>
      <translation>无法启动 {python}（{cause}）。请更正或清空处理设置中的 Python 解释器，或重新安装引擎。</translation>
    </message>
    <message>
      <source>{python} cannot load “{package}”. Run “Set up the engine”, and clear the Python interpreter in the Processing settings.</source>
      <translation>{python} 无法加载“{package}”。请运行“安装引擎”，并清空处理设置中的 Python 解释器。</translation>
    </message>
    <message>
      <source>{stems:,.0f} stems per ha</source>
      <translation>每公顷 {stems:,.0f} 株</translation>
    </message>
    <message>
      <source>{target} and {reference} do not match. Check that they show the same place, or raise the largest offset to search.</source>
      <translation>{target} 与 {reference} 无法匹配。请确认两者为同一地点，或增大最大搜索偏移。</translation>
    </message>
    <message>
      <source>{target} and {reference} do not overlap. Choose images of the same place, and check their coordinate systems.</source>
      <translation>{target} 与 {reference} 没有重叠。请选择同一地点的影像，并检查它们的坐标系。</translation>
    </message>
    <message>
      <source>{train} crowns to train on, {validation} to validate and {test} to test.</source>
      <translation>{train} 个树冠用于训练，{validation} 个用于验证，{test} 个用于测试。</translation>
    </message>
  </context>
</TS>