<annotation verified="yes">
	<folder>JPEGImages</folder>
	<filename>a.jpg</filename>
	<source><database>Own scans</database></source>
	<size><width>100</width><height>200</height><depth>3</depth></size>
	<object>
		<name> table </name>
		<difficult>1</difficult>
		<part><name>cell</name><bndbox><xmin>1</xmin><ymin>1</ymin><xmax>2</xmax><ymax>2</ymax></bndbox></part>
		<bndbox><xmax>10</xmax><xmin>60.5</xmin><ymax>90</ymax><ymin>20</ymin></bndbox>
	</object> checked
</annotation>
