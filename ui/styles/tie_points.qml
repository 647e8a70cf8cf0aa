<!DOCTYPE qgis>
<qgis version="3.22.0" styleCategories="Symbology|Labeling" labelsEnabled="0">
  <renderer-v2 type="singleSymbol">
    <symbols>
      <symbol type="marker" name="0" alpha="1" clip_to_extent="1">
        <layer class="VectorField" enabled="1" pass="0" locked="0">
          <Option type="Map">
            <Option type="QString" name="x_attribute" value="shift_x"/>
            <Option type="QString" name="y_attribute" value="shift_y"/>
            <Option type="QString" name="scale" value="8"/>
            <Option type="QString" name="distance_unit" value="MM"/>
            <Option type="QString" name="vector_field_type" value="0"/>
          </Option>
          <symbol type="line" name="@0@0" alpha="1">
            <layer class="ArrowLine" enabled="1" pass="0" locked="0">
              <Option type="Map">
                <Option type="QString" name="arrow_width" value="0.6"/>
                <Option type="QString" name="arrow_start_width" value="0.6"/>
                <Option type="QString" name="head_length" value="1.8"/>
                <Option type="QString" name="head_thickness" value="1"/>
                <Option type="QString" name="is_curved" value="0"/>
              </Option>
              <symbol type="fill" name="@@0@0@0" alpha="1">
                <layer class="SimpleFill" enabled="1" pass="0" locked="0">
                  <Option type="Map">
                    <Option type="QString" name="color" value="255,225,60,255"/>
                    <Option type="QString" name="outline_color" value="0,0,0,200"/>
                    <Option type="QString" name="outline_width" value="0.15"/>
                  </Option>
                </layer>
              </symbol>
            </layer>
          </symbol>
        </layer>
        <layer class="SimpleMarker" enabled="1" pass="0" locked="0">
          <Option type="Map">
            <Option type="QString" name="name" value="circle"/>
            <Option type="QString" name="color" value="255,225,60,255"/>
            <Option type="QString" name="outline_color" value="0,0,0,200"/>
            <Option type="QString" name="outline_width" value="0.25"/>
            <Option type="QString" name="size" value="1.6"/>
            <Option type="QString" name="size_unit" value="MM"/>
          </Option>
          <data_defined_properties>
            <Option type="Map">
              <Option type="Map" name="properties">
                <Option type="Map" name="fillColor">
                  <Option type="bool" name="active" value="true"/>
                  <Option type="QString" name="expression" value="if(used, '#ffe13c', '#e31a1c')"/>
                  <Option type="int" name="type" value="3"/>
                </Option>
              </Option>
              <Option type="QString" name="type" value="collection"/>
            </Option>
          </data_defined_properties>
        </layer>
      </symbol>
    </symbols>
  </renderer-v2>
</qgis>
