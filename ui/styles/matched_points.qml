<!DOCTYPE qgis>
<qgis version="3.22.0" styleCategories="Symbology">
  <renderer-v2 type="categorizedSymbol" attr="status">
    <categories>
      <category value="hit" label="hit" symbol="0" render="true"/>
      <category value="miss" label="miss" symbol="1" render="true"/>
      <category value="false alarm" label="false alarm" symbol="2" render="true"/>
    </categories>
    <symbols>
      <symbol type="marker" name="0" alpha="1">
        <layer class="SimpleMarker" enabled="1">
          <Option type="Map">
            <Option type="QString" name="color" value="80,255,120,255"/>
            <Option type="QString" name="outline_color" value="0,0,0,200"/>
            <Option type="QString" name="size" value="2.2"/>
          </Option>
        </layer>
      </symbol>
      <symbol type="marker" name="1" alpha="1">
        <layer class="SimpleMarker" enabled="1">
          <Option type="Map">
            <Option type="QString" name="color" value="60,170,255,255"/>
            <Option type="QString" name="outline_color" value="0,0,0,200"/>
            <Option type="QString" name="size" value="2.2"/>
          </Option>
        </layer>
      </symbol>
      <symbol type="marker" name="2" alpha="1">
        <layer class="SimpleMarker" enabled="1">
          <Option type="Map">
            <Option type="QString" name="color" value="255,60,60,255"/>
            <Option type="QString" name="outline_color" value="0,0,0,200"/>
            <Option type="QString" name="size" value="2.2"/>
          </Option>
        </layer>
      </symbol>
    </symbols>
  </renderer-v2>
</qgis>
