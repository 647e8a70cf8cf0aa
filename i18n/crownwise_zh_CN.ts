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
      <source>A canopy height model has no zones. Leave the refined map empty.</source>
      <translation>冠层高度模型没有分区。请将细化图留空。</translation>
    </message>
    <message>
      <source>A score threshold needs the tree-top score. Give it (SCORE).</source>
      <translation>使用得分阈值需要树顶得分。请提供（SCORE）。</translation>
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
      <source>Ablate zones</source>
      <translation>分区消融分析</translation>
    </message>
    <message>
      <source>Accuracy</source>
      <translation>精度</translation>
    </message>
    <message>
      <source>Accuracy without each layer</source>
      <translation>去掉各图层后的精度</translation>
    </message>
    <message>
      <source>Accurate</source>
      <translation>精确</translation>
    </message>
    <message>
      <source>Add an orthomosaic to the project, or load the sample.</source>
      <translation>请向工程添加正射影像，或加载示例。</translation>
    </message>
    <message>
      <source>Address of a Dask cluster to run on</source>
      <translation>要使用的 Dask 集群地址</translation>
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
      <source>Align the other layers to the first</source>
      <translation>将其他图层对齐到第一个图层</translation>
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
      <source>Aligns season B to season A, detects the crowns in both, and writes the inventory.</source>
      <translation>将 B 季对齐到 A 季，在两季影像中检测树冠，并生成调查报告。</translation>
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
      <source>Balanced accuracy</source>
      <translation>平衡精度</translation>
    </message>
    <message>
      <source>Bands</source>
      <translation>波段</translation>
    </message>
    <message>
      <source>Bias (trees per plot)</source>
      <translation>偏差（株/样地）</translation>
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
      <source>Canopy height</source>
      <translation>冠层高度</translation>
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
      <source>Class of the dead trunks</source>
      <translation>枯立木的类别</translation>
    </message>
    <message>
      <source>Class of the tree tops</source>
      <translation>树顶的类别</translation>
    </message>
    <message>
      <source>Class scheme</source>
      <translation>分类方案</translation>
    </message>
    <message>
      <source>Classify zones</source>
      <translation>分区分类</translation>
    </message>
    <message>
      <source>Colour by</source>
      <translation>着色依据</translation>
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
      <source>Compares the number of trees in one or more layers with a reference, plot by plot, and says how sure the errors and the differences between the layers are.
Without plots it counts in a grid, so the reference must cover all the ground. The outputs are for the first layer; the table and the report have all.</source>
      <translation>逐样地比较一个或多个图层与参考数据的株数，并给出误差及图层间差异的可信程度。
未给样地时按网格计数，因此参考数据须覆盖全部地面。输出值对应第一个图层；表格和报告包含全部图层。</translation>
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
      <source>Count again</source>
      <translation>重新计数</translation>
    </message>
    <message>
      <source>Count errors</source>
      <translation>计数误差</translation>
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
      <source>Crowns that got a species</source>
      <translation>已赋予树种的树冠数</translation>
    </message>
    <message>
      <source>Crowns with species</source>
      <translation>带树种的树冠</translation>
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
      <source>Dead tops</source>
      <translation>枯顶数</translation>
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
      <source>Detect crowns and name species</source>
      <translation>检测树冠并识别树种</translation>
    </message>
    <message>
      <source>Detected crowns</source>
      <translation>检测到的树冠</translation>
    </message>
    <message>
      <source>Detects the crowns, learns the species from your samples, and writes the inventory.</source>
      <translation>检测树冠，从您的样本学习树种，并生成调查报告。</translation>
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
      <source>Error of the total count (%)</source>
      <translation>总株数误差（%）</translation>
    </message>
    <message>
      <source>Evaluate a map</source>
      <translation>评估分类图</translation>
    </message>
    <message>
      <source>Evaluate counts</source>
      <translation>评估计数</translation>
    </message>
    <message>
      <source>Evaluate crowns</source>
      <translation>评估树冠</translation>
    </message>
    <message>
      <source>Extract tree tops</source>
      <translation>提取树顶</translation>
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
      <source>Fast</source>
      <translation>快速</translation>
    </message>
    <message>
      <source>Features</source>
      <translation>特征</translation>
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
      <source>Finds the settings for “Extract tree tops” that count your reference trees best, and among those, the ones that place them best. In the modeler, each output feeds the parameter of the same name.
Mark every tree on some ground, away from the zone samples. The count error and F1 come from parts of that ground that took no part in the choice.</source>
      <translation>为“提取树顶”寻找对参考树计数最准的设置，并在其中选出定位最准的。在建模器中，每个输出可接到同名参数。
请在远离分区样本的一块地面上标出每一棵树。计数误差和 F1 来自未参与选择的那部分地面。</translation>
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
      <source>Flip and turn the samples</source>
      <translation>翻转和旋转样本</translation>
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
      <source>Forest</source>
      <translation>森林</translation>
    </message>
    <message>
      <source>Found trees</source>
      <translation>检出的树木</translation>
    </message>
    <message>
      <source>Found {count} crowns on {hectares:.2f} ha.</source>
      <translation>在 {hectares:.2f} 公顷内找到 {count} 个树冠。</translation>
    </message>
    <message>
      <source>Found {count} tree tops, {dead} of them dead.</source>
      <translation>找到 {count} 个树顶，其中 {dead} 个为枯顶。</translation>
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
      <source>Give layers with 1 to {limit} bands in all.</source>
      <translation>所给图层的波段总数须为 1 至 {limit}。</translation>
    </message>
    <message>
      <source>Going on from step {step}.</source>
      <translation>从第 {step} 步继续。</translation>
    </message>
    <message>
      <source>Going on from {done} of {count} blocks.</source>
      <translation>从已完成的 {done} 块继续，共 {count} 块。</translation>
    </message>
    <message>
      <source>Greatest distance of a match (m)</source>
      <translation>最大匹配距离（m）</translation>
    </message>
    <message>
      <source>Greatest height (m)</source>
      <translation>最大高度（米）</translation>
    </message>
    <message>
      <source>Ground on which every tree is labelled</source>
      <translation>已标注全部树木的区域</translation>
    </message>
    <message>
      <source>Height model: added radius per metre of height</source>
      <translation>高度模型：每米树高增加的半径</translation>
    </message>
    <message>
      <source>Height model: lowest tree (m)</source>
      <translation>高度模型：最低树高（米）</translation>
    </message>
    <message>
      <source>Height model: search radius at no height (m)</source>
      <translation>高度模型：高度为零时的搜索半径（米）</translation>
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
      <source>Indices to add</source>
      <translation>要添加的指数</translation>
    </message>
    <message>
      <source>Inventory</source>
      <translation>森林调查</translation>
    </message>
    <message>
      <source>Kappa</source>
      <translation>Kappa 系数</translation>
    </message>
    <message>
      <source>Kind of correction</source>
      <translation>校正类型</translation>
    </message>
    <message>
      <source>Known trees (simulated)</source>
      <translation>已知树木（模拟）</translation>
    </message>
    <message>
      <source>Largest offset to search (m)</source>
      <translation>最大搜索偏移（m）</translation>
    </message>
    <message>
      <source>Layers</source>
      <translation>图层</translation>
    </message>
    <message>
      <source>Learns forest structural zones from polygons or points that you labelled, on any layers: colour alone, or multispectral, thermal and height.
Draw 20 or more small samples of each zone, all over the area. The forest scheme is 1 tree top, 2 dead tree trunk, 3 shallow canopy, 4 dark upper canopy, 5 understory and 6 exposed surface, by number or by name. Your own classes work too.
The accuracy comes from samples that the forest had not seen.</source>
      <translation>从您标注的多边形或点学习森林结构分区，可使用任意图层：仅彩色影像，或多光谱、热红外和高度。
请在整个区域内为每个分区画 20 个以上的小样本。森林方案为 1 树顶、2 枯立木、3 浅层冠层、4 暗色上层冠层、5 林下、6 裸露地表，可用编号或英文名称。也可使用您自己的类别。
精度来自随机森林未见过的样本。</translation>
    </message>
    <message>
      <source>Learns the zones from your samples, maps them, finds the tops and writes the inventory.</source>
      <translation>从您的样本学习分区并制图，提取树顶，并生成调查报告。</translation>
    </message>
    <message>
      <source>Learns tree species from crowns, polygons or field points that you labelled, on whatever layers you have: one colour image, or two seasons of multispectral imagery and height. Indices are added where the bands allow.
Label 30 or more trees of each species, in several places. Some places are kept aside, and the report shows the scores there. Give the seasons in the same order when you map.
The engine must be set up with training support.</source>
      <translation>从您标注的树冠、多边形或实测点学习树种，可使用现有的任意图层：一幅彩色影像，或两季的多光谱影像和高度。波段允许时会自动添加指数。
请在多个地点为每个树种标注 30 棵以上。部分地点留作测试，报告给出其上的得分。制图时请按相同顺序给出各季影像。
引擎须已安装训练支持。</translation>
    </message>
    <message>
      <source>Least distance between dead tops (m)</source>
      <translation>枯顶之间的最小距离（米）</translation>
    </message>
    <message>
      <source>Least distance between tops (m)</source>
      <translation>树顶之间的最小距离（米）</translation>
    </message>
    <message>
      <source>Least distance from a dead top to a living one (m)</source>
      <translation>枯顶到活树顶的最小距离（米）</translation>
    </message>
    <message>
      <source>Least overlap of a match (IoU)</source>
      <translation>匹配所需的最小重叠度（IoU）</translation>
    </message>
    <message>
      <source>Living tops</source>
      <translation>活树顶数</translation>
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
      <source>Lowest tree-top score (0 goes by the zones)</source>
      <translation>最低树顶得分（0 表示按分区）</translation>
    </message>
    <message>
      <source>Macro F1</source>
      <translation>宏平均 F1</translation>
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
      <source>Map</source>
      <translation>分类图</translation>
    </message>
    <message>
      <source>Map species</source>
      <translation>树种制图</translation>
    </message>
    <message>
      <source>Map zones</source>
      <translation>分区制图</translation>
    </message>
    <message>
      <source>Map zones and count tops</source>
      <translation>分区制图并统计树顶</translation>
    </message>
    <message>
      <source>Mapped area (ha)</source>
      <translation>制图面积（公顷）</translation>
    </message>
    <message>
      <source>Maps the species with a model from “Train a species model”, and gives each crown its species and how sure that is. Give the same kinds of layer as in training.
Every pixel gets a species, open ground too, unless you trained a class for it. To label crowns only, which is quicker, skip the map.</source>
      <translation>用“训练树种模型”得到的模型绘制树种图，并给出每个树冠的树种及其可信度。请提供与训练时同类的图层。
每个像元都会得到一个树种，空地也不例外，除非您为其训练了类别。若只需标注树冠，跳过分类图会更快。</translation>
    </message>
    <message>
      <source>Maps the zones with a model from “Train a zone model”, and gives the ground area of each. Give the same kinds of layer as in training.
The score says how likely each pixel is to be a tree top, and helps “Extract tree tops”.</source>
      <translation>用“训练分区模型”得到的模型绘制分区图，并给出各分区的地面面积。请提供与训练时同类的图层。
得分表示每个像元是树顶的可能性，有助于“提取树顶”。</translation>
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
      <source>Mean absolute error (trees per plot)</source>
      <translation>平均绝对误差（株/样地）</translation>
    </message>
    <message>
      <source>Mean crown width (m)</source>
      <translation>平均冠幅（m）</translation>
    </message>
    <message>
      <source>Measures each crown and sums up each stand: trees, stems per hectare, canopy cover and crown widths. The report is one file that you can send on.
It takes detected or drawn crowns. Detected ones remember the ground that was surveyed; for drawn ones, give stands or the surveyed area.
With a canopy height model, a tree's height is the highest cell under its crown.
A zone map adds each crown's zone and each stand's zone shares, a species field adds the species mix, and two seasons add each crown's change in greenness.</source>
      <translation>测量每个树冠并汇总各林分：株数、每公顷株数、冠层盖度和冠幅。报告为单个文件，便于发送。
可使用检测或手绘的树冠。检测的树冠记录了调查范围；手绘的请提供林分或调查范围。
提供冠层高度模型时，树高为树冠下最高的像元。
分区图可增加各树冠的分区和各林分的分区比例，树种字段可增加树种组成，两季影像可增加各树冠的绿度变化。</translation>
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
      <source>Most minutes to train</source>
      <translation>最长训练分钟数</translation>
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
      <source>Multispectral</source>
      <translation>多光谱</translation>
    </message>
    <message>
      <source>Multispectral (simulated)</source>
      <translation>多光谱（模拟）</translation>
    </message>
    <message>
      <source>My own</source>
      <translation>自定义</translation>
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
      <source>No class is known to be the tree tops, so the model gives no tree-top score. If one is, name it in TOP_CLASS.</source>
      <translation>未能确定哪个类别是树顶，因此模型不提供树顶得分。如有，请在 TOP_CLASS 中指明。</translation>
    </message>
    <message>
      <source>No class of {file} is known to be the tree tops. Give its code (TOP_CLASS).</source>
      <translation>未能确定 {file} 的哪个类别是树顶。请给出其代码（TOP_CLASS）。</translation>
    </message>
    <message>
      <source>No crown of {file} lies in the area. Choose crowns of this forest, and check their coordinate system.</source>
      <translation>{file} 中没有树冠位于该范围内。请选择这片森林的树冠，并检查其坐标系。</translation>
    </message>
    <message>
      <source>No crown of {file} lies on the rasters' data. Check the coordinate systems of both.</source>
      <translation>{file} 中没有树冠位于栅格数据范围内。请检查两者的坐标系。</translation>
    </message>
    <message>
      <source>No polygon of {file} lies over {crowns}. Choose polygons of this forest, and check the coordinate systems of both.</source>
      <translation>{file} 中没有与 {crowns} 重叠的多边形。请选择这片森林的多边形，并检查两者的坐标系。</translation>
    </message>
    <message>
      <source>No sample of {file} lies on the rasters' data. Check the coordinate systems of both.</source>
      <translation>{file} 中没有样本位于栅格数据范围内。请检查两者的坐标系。</translation>
    </message>
    <message>
      <source>None</source>
      <translation>无</translation>
    </message>
    <message>
      <source>None of the classes of {file} is in {map}. Choose the field that holds the map's class names or codes.</source>
      <translation>{file} 的类别都不在 {map} 中。请选择存有该图类别名称或代码的字段。</translation>
    </message>
    <message>
      <source>Not all the layers of {name} can be loaded. Check their files.</source>
      <translation>{name} 中有图层无法加载。请检查其文件。</translation>
    </message>
    <message>
      <source>Nothing</source>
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
      <source>On samples kept aside: {share:.0%} right, macro F1 {f1:.2f}.</source>
      <translation>在留出的样本上：正确率 {share:.0%}，宏平均 F1 为 {f1:.2f}。</translation>
    </message>
    <message>
      <source>One zone is the tree tops</source>
      <translation>有一个分区是树顶</translation>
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
      <source>Only {count} trees of {file} lie on the map, and tuning needs {least}. Mark more trees.</source>
      <translation>{file} 中只有 {count} 棵树位于图上，而调参需要 {least} 棵。请标注更多树木。</translation>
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
      <source>Overall accuracy</source>
      <translation>总体精度</translation>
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
      <source>Pixel size to work at (m)</source>
      <translation>工作像元大小（米）</translation>
    </message>
    <message>
      <source>Plots</source>
      <translation>样地</translation>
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
      <source>Puts a point on each living and dead tree top of a zone map. Small patches of the tree-top zone give one top each, and large ones a top at each peak.
Given a canopy height model instead, it finds the cells that are highest in a circle that grows with their height.
If large trees get several tops, raise the least distance between tops. “Tune tree tops” finds the settings from trees that you marked.</source>
      <translation>在分区图的每个活树顶和枯顶上放置一个点。树顶分区的小斑块各得一个树顶，大斑块在每个峰值处得一个。
若给出的是冠层高度模型，则查找在随高度增大的圆内最高的像元。
若大树得到多个树顶，请增大树顶之间的最小距离。“树顶调参”可根据您标注的树木找出设置。</translation>
    </message>
    <message>
      <source>Puts rasters on one grid, as one file with named bands, and adds vegetation indices. It covers the ground that all of them share, at the pixel size of the finest.
Zones and species take loose layers too, so you need not stack them first.</source>
      <translation>将多个栅格置于同一网格，合成一个带波段名称的文件，并添加植被指数。结果覆盖它们的公共范围，像元大小取最精细者。
分区和树种算法也接受分散的图层，无需事先叠合。</translation>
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
      <source>Reference samples</source>
      <translation>参考样本</translation>
    </message>
    <message>
      <source>Reference trees</source>
      <translation>参考树木</translation>
    </message>
    <message>
      <source>Report</source>
      <translation>报告</translation>
    </message>
    <message>
      <source>Root mean square error (trees per plot)</source>
      <translation>均方根误差（株/样地）</translation>
    </message>
    <message>
      <source>Samples</source>
      <translation>样本</translation>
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
      <source>Scores a zone or species map against labelled polygons or points, pixel by pixel. Classes may be names or codes. Use samples that the model was not trained on.</source>
      <translation>用标注的多边形或点逐像元评估分区图或树种图。类别可以是名称或代码。请使用未参与模型训练的样本。</translation>
    </message>
    <message>
      <source>Season A</source>
      <translation>季节 A</translation>
    </message>
    <message>
      <source>Season A, for greenness</source>
      <translation>A 季（用于绿度）</translation>
    </message>
    <message>
      <source>Season B</source>
      <translation>季节 B</translation>
    </message>
    <message>
      <source>Season B, for greenness</source>
      <translation>B 季（用于绿度）</translation>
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
      <source>Side of a grid cell (m)</source>
      <translation>网格边长（米）</translation>
    </message>
    <message>
      <source>Smallest radius of a dead top (m)</source>
      <translation>枯顶的最小半径（米）</translation>
    </message>
    <message>
      <source>Smallest top (m²)</source>
      <translation>最小树顶面积（平方米）</translation>
    </message>
    <message>
      <source>Spatial folds</source>
      <translation>空间折数</translation>
    </message>
    <message>
      <source>Species</source>
      <translation>树种</translation>
    </message>
    <message>
      <source>Species map</source>
      <translation>树种图</translation>
    </message>
    <message>
      <source>Split tops larger than (m²)</source>
      <translation>拆分大于此面积的树顶（平方米）</translation>
    </message>
    <message>
      <source>Stack</source>
      <translation>叠合结果</translation>
    </message>
    <message>
      <source>Stack layers</source>
      <translation>叠合图层</translation>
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
      <source>Step {step}: the validation score is {score:.3f}.</source>
      <translation>第 {step} 步：验证得分为 {score:.3f}。</translation>
    </message>
    <message>
      <source>Subtracts the terrain from the surface, giving the height of the canopy in metres. The two may have different pixels and coordinate systems.
Where either has no data, so has the result. Heights below the ground become 0.</source>
      <translation>用表面减去地形，得到以米为单位的冠层高度。两者的像元和坐标系可以不同。
任一方无数据处，结果也无数据。低于地面的高度记为 0。</translation>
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
      <source>Surface model (DSM)</source>
      <translation>表面模型（DSM）</translation>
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
      <source>Tells you which sensors are worth flying: it trains the zone model with all the layers, and again without each kind in turn (colour, multispectral, thermal, height).</source>
      <translation>告诉您哪些传感器值得飞行：先用全部图层训练分区模型，再依次去掉每一类（彩色、多光谱、热红外、高度）重新训练。</translation>
    </message>
    <message>
      <source>Terrain model (DTM)</source>
      <translation>地形模型（DTM）</translation>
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
      <source>The bands are {bands}.</source>
      <translation>波段为 {bands}。</translation>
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
      <source>The cluster at {address} cannot do the work ({cause}). Check the address, and that its workers run this version of Crownwise and see the same files.</source>
      <translation>位于 {address} 的集群无法完成任务（{cause}）。请检查地址，并确认其工作节点运行同一版本的 Crownwise 且能访问相同的文件。</translation>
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
      <source>The field “{field}” of {file} is empty. Choose the field that holds the classes.</source>
      <translation>{file} 的字段“{field}”为空。请选择存有类别的字段。</translation>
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
      <source>The layers are all of one kind ({group}), so there is nothing to leave out. Add a thermal, height or other layer.</source>
      <translation>图层都属于同一类（{group}），没有可去掉的。请添加热红外、高度或其他图层。</translation>
    </message>
    <message>
      <source>The libraries could not be installed ({cause}). Check the internet connection, the proxy under Settings &gt; Options &gt; Network, and the free space. An engine that worked before is unchanged.</source>
      <translation>无法安装库（{cause}）。请检查网络连接、“设置 &gt; 选项 &gt; 网络”中的代理以及可用空间。原先可用的引擎未被更改。</translation>
    </message>
    <message>
      <source>The map has no class for: {classes}.</source>
      <translation>分类图中没有以下类别：{classes}。</translation>
    </message>
    <message>
      <source>The model has no tree-top class, so the score is each pixel's confidence.</source>
      <translation>模型没有树顶类别，因此得分为每个像元的置信度。</translation>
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
      <source>The most useful layer</source>
      <translation>最有用的图层</translation>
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
      <source>The samples cover too much imagery to train on. Use fewer, or a coarser resolution.</source>
      <translation>样本覆盖的影像过多，无法训练。请减少样本或使用更粗的分辨率。</translation>
    </message>
    <message>
      <source>The samples have no class “{name}”. Choose one of: {classes}.</source>
      <translation>样本中没有类别“{name}”。请从以下选择：{classes}。</translation>
    </message>
    <message>
      <source>The samples of {file} are too close together to keep some aside. Label each species in several places.</source>
      <translation>{file} 的样本过于集中，无法留出一部分。请在多个地点标注每个树种。</translation>
    </message>
    <message>
      <source>The trees spread over more than {limit:,} grid cells. Give plots, or larger cells.</source>
      <translation>树木分布超过 {limit:,} 个网格。请提供样地或使用更大的网格。</translation>
    </message>
    <message>
      <source>The whole card, as JSON</source>
      <translation>完整模型卡（JSON）</translation>
    </message>
    <message>
      <source>The work runs on a cluster, on {count} thread(s).</source>
      <translation>任务在集群上以 {count} 个线程运行。</translation>
    </message>
    <message>
      <source>The zones are {zones}.</source>
      <translation>分区为 {zones}。</translation>
    </message>
    <message>
      <source>There is no ground where all the layers hold data. Leave out any layer that is empty.</source>
      <translation>没有所有图层都有数据的地面。请去掉空的图层。</translation>
    </message>
    <message>
      <source>There is nothing to write. Ask for the map, or for labelled crowns.</source>
      <translation>没有可写出的内容。请选择输出分类图或带树种的树冠。</translation>
    </message>
    <message>
      <source>There is too little memory to run {file}. Close other programs, or choose the device “cpu”.</source>
      <translation>内存不足，无法运行 {file}。请关闭其他程序，或将设备选为“cpu”。</translation>
    </message>
    <message>
      <source>Thermal</source>
      <translation>热红外</translation>
    </message>
    <message>
      <source>Thermal (simulated)</source>
      <translation>热红外（模拟）</translation>
    </message>
    <message>
      <source>These bands are in other units than in training, and were scaled to fit: {bands}.</source>
      <translation>以下波段的单位与训练时不同，已缩放适配：{bands}。</translation>
    </message>
    <message>
      <source>These classes have fewer than {least} samples, and were left out: {classes}.</source>
      <translation>以下类别的样本少于 {least} 个，已略去：{classes}。</translation>
    </message>
    <message>
      <source>These classes of {file} have fewer than {least} samples on the rasters: {classes}. Add samples, or remove the class.</source>
      <translation>{file} 的以下类别在栅格上的样本少于 {least} 个：{classes}。请添加样本或删除该类别。</translation>
    </message>
    <message>
      <source>Tick the layers to use, and give samples of each zone.</source>
      <translation>勾选要使用的图层，并提供每个分区的样本。</translation>
    </message>
    <message>
      <source>Tick the layers to use, and give trees whose species you know. Detected crowns get their species; without any, the whole area is mapped.</source>
      <translation>勾选要使用的图层，并提供已知树种的树木。已检测的树冠将获得树种；若没有树冠，则对整个区域制图。</translation>
    </message>
    <message>
      <source>Tick the layers, and choose the samples and their class field.</source>
      <translation>请勾选图层，并选择样本及其类别字段。</translation>
    </message>
    <message>
      <source>Tick the layers, and train or choose a model.</source>
      <translation>请勾选图层，并训练或选择一个模型。</translation>
    </message>
    <message>
      <source>Tie points</source>
      <translation>连接点</translation>
    </message>
    <message>
      <source>To adapt the chain, open {file} in the modeler.</source>
      <translation>如需调整流程，请在建模器中打开 {file}。</translation>
    </message>
    <message>
      <source>To use this engine, clear the Python interpreter in the Processing settings.</source>
      <translation>要使用此引擎，请清空处理设置中的 Python 解释器。</translation>
    </message>
    <message>
      <source>Tops apart</source>
      <translation>树顶间距</translation>
    </message>
    <message>
      <source>Train</source>
      <translation>训练</translation>
    </message>
    <message>
      <source>Train a detector</source>
      <translation>训练检测模型</translation>
    </message>
    <message>
      <source>Train a species model</source>
      <translation>训练树种模型</translation>
    </message>
    <message>
      <source>Train a zone model</source>
      <translation>训练分区模型</translation>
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
      <source>Tree tops</source>
      <translation>树顶</translation>
    </message>
    <message>
      <source>Tree tops: {count:,}, of which {dead:,} dead</source>
      <translation>树顶：{count:,} 个，其中枯顶 {dead:,} 个</translation>
    </message>
    <message>
      <source>Tree-top score</source>
      <translation>树顶得分</translation>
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
      <source>Tune tree tops</source>
      <translation>树顶调参</translation>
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
      <source>Urban fringe</source>
      <translation>城市边缘</translation>
    </message>
    <message>
      <source>Visible extent</source>
      <translation>可见范围</translation>
    </message>
    <message>
      <source>Which shipped model</source>
      <translation>选用的内置模型</translation>
    </message>
    <message>
      <source>Whole layer</source>
      <translation>整个图层</translation>
    </message>
    <message>
      <source>Width</source>
      <translation>冠幅</translation>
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
      <source>Zone areas</source>
      <translation>分区面积</translation>
    </message>
    <message>
      <source>Zone map</source>
      <translation>分区图</translation>
    </message>
    <message>
      <source>Zone map, or canopy height model</source>
      <translation>分区图或冠层高度模型</translation>
    </message>
    <message>
      <source>Zone samples</source>
      <translation>分区样本</translation>
    </message>
    <message>
      <source>Zone samples (simulated)</source>
      <translation>分区样本（模拟）</translation>
    </message>
    <message>
      <source>Zones</source>
      <translation>分区</translation>
    </message>
    <message>
      <source>Zones with dead tops</source>
      <translation>含枯顶的分区图</translation>
    </message>
    <message>
      <source>accuracy,confusion matrix,kappa,zones,species</source>
      <translation>精度,混淆矩阵,kappa,分区,树种</translation>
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
      <source>chm,dsm,dtm,dem,height</source>
      <translation>冠层高度,chm,dsm,dtm,dem</translation>
    </message>
    <message>
      <source>count,accuracy,error,bootstrap,compare</source>
      <translation>计数,精度,误差,自助法,比较</translation>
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
      <source>species,classify,map,crowns</source>
      <translation>树种,分类,制图,树冠</translation>
    </message>
    <message>
      <source>species,classify,train,cnn</source>
      <translation>树种,分类,训练,cnn</translation>
    </message>
    <message>
      <source>stack,merge,bands,ndvi,index</source>
      <translation>叠合,合并,波段,ndvi,指数</translation>
    </message>
    <message>
      <source>tops,count,dead,chm,local maxima</source>
      <translation>树顶,计数,枯木,chm,局部最大值</translation>
    </message>
    <message>
      <source>tops,count,tune,calibrate,cross-validation</source>
      <translation>树顶,计数,调参,校准,交叉验证</translation>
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
      <source>zones,ablation,layers,importance</source>
      <translation>分区,消融,图层,重要性</translation>
    </message>
    <message>
      <source>zones,random forest,classify,map,structure</source>
      <translation>分区,随机森林,分类,制图,结构</translation>
    </message>
    <message>
      <source>zones,random forest,classify,train,structure</source>
      <translation>分区,随机森林,分类,训练,结构</translation>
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
      <source>{count} crown(s) lie outside the data, and have no species.</source>
      <translation>{count} 个树冠位于数据范围之外，没有树种。</translation>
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
      <source>{count} sample(s) of {file} have no class, and were left out.</source>
      <translation>{file} 中有 {count} 个样本没有类别，已略去。</translation>
    </message>
    <message>
      <source>{count} sample(s) of {file} lie outside the rasters' data, and were left out.</source>
      <translation>{file} 中有 {count} 个样本位于栅格数据范围之外，已略去。</translation>
    </message>
    <message>
      <source>{dsm} lies below {dtm}. Swap them, or give both the same height datum.</source>
      <translation>{dsm} 低于 {dtm}。请对调两者，或使两者使用相同的高程基准。</translation>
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
      <source>{file} could not be matched to {reference}, and is used where it lies.</source>
      <translation>{file} 无法与 {reference} 匹配，按其原位置使用。</translation>
    </message>
    <message>
      <source>{file} covers none of the crowns. Choose a raster of this forest, and check its coordinate system.</source>
      <translation>{file} 未覆盖任何树冠。请选择这片森林的栅格，并检查其坐标系。</translation>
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
      <source>{file} has no usable model card. Train or export the model again.</source>
      <translation>{file} 没有可用的模型卡。请重新训练或导出模型。</translation>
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
      <source>{file} has {count} bands, but a height model has one. Choose the height raster.</source>
      <translation>{file} 有 {count} 个波段，而高度模型只有一个。请选择高度栅格。</translation>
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
      <source>{file} is a model for “{own}”. Choose one for “{wanted}”.</source>
      <translation>{file} 是用于“{own}”的模型。请选择用于“{wanted}”的模型。</translation>
    </message>
    <message>
      <source>{file} is a table without positions. Add it with Layer &gt; Add Layer &gt; Add Delimited Text Layer, and choose its X and Y fields and their coordinate system.</source>
      <translation>{file} 是没有位置信息的表格。请通过“图层 &gt; 添加图层 &gt; 添加分隔文本图层”添加，并选择 X、Y 字段及其坐标系。</translation>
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
      <source>{file} is mapped in feet and does not state the unit of its heights. They are taken as metres: if they are feet, multiply the raster by 0.3048 first.</source>
      <translation>{file} 的平面单位为英尺，但未注明高度单位。高度按米处理：若为英尺，请先将栅格乘以 0.3048。</translation>
    </message>
    <message>
      <source>{file} is not a detector of a kind that Crownwise knows. Choose a Crownwise, YOLO or Deepness detection model.</source>
      <translation>{file} 不是 Crownwise 支持的检测模型类型。请选择 Crownwise、YOLO 或 Deepness 的检测模型。</translation>
    </message>
    <message>
      <source>{file} is not a map of classes: that has one band of whole numbers from 0 to 254. Choose a zone or species map.</source>
      <translation>{file} 不是分类图：分类图只有一个波段，取值为 0 至 254 的整数。请选择分区图或树种图。</translation>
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
      <source>{file} is taken as a canopy height model.</source>
      <translation>{file} 被视为冠层高度模型。</translation>
    </message>
    <message>
      <source>{file} keeps its weights in other files, which Crownwise does not open. Export it as a single file.</source>
      <translation>{file} 的权重存放在其他文件中，Crownwise 不会打开它们。请导出为单个文件。</translation>
    </message>
    <message>
      <source>{file} moves {east:.2f} m east and {north:.2f} m north ({kind}, {count} tie points). RMSE is {before:.2f} m before and {after:.2f} m after.</source>
      <translation>{file} 向东移动 {east:.2f} m、向北移动 {north:.2f} m（{kind}，{count} 个连接点）。RMSE 由 {before:.2f} m 变为 {after:.2f} m。</translation>
    </message>
    <message>
      <source>{file} needs the band(s) {missing}, but the layers hold {found}. Give the same kinds of layer as in training.</source>
      <translation>{file} 需要波段 {missing}，但图层包含的是 {found}。请提供与训练时同类的图层。</translation>
    </message>
    <message>
      <source>{file} needs two or more classes with at least {least} samples each, but has: {classes}. Add samples, or check the class field.</source>
      <translation>{file} 需要至少两个类别且每类至少 {least} 个样本，但现有：{classes}。请添加样本或检查类别字段。</translation>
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
      <source>{index} needs the bands nir and {partner} of one camera, but the layers hold {found}. Name the bands or their files after what they show.</source>
      <translation>{index} 需要同一相机的 nir 和 {partner} 波段，但图层包含的是 {found}。请按内容为波段或其文件命名。</translation>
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