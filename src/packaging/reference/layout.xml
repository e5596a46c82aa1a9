<doxygenlayout version="1.0">
  <navindex>
    <tab type="mainpage" visible="yes" title="Overview"/>
    <tab type="filelist" visible="yes" title="Headers" intro="There is one header to a topic."/>
    <tab type="classlist" visible="yes" title="Structs" intro="The structs whose fields are public."/>
    <tab type="globals" visible="yes" title="Index" intro="Every function, type, enum value and macro."/>
  </navindex>
  <class>
    <includes visible="yes"/>
    <detaileddescription title="About"/>
    <memberdef><variables title="Fields"/></memberdef>
  </class>
  <file>
    <detaileddescription title="About"/>
    <sourcelink visible="yes"/>
    <memberdecl>
      <functions title="Functions"/>
      <classes visible="yes" title="Structs"/>
      <enums title="Enums"/>
      <typedefs title="Types"/>
      <defines title="Macros"/>
    </memberdecl>
    <memberdef>
      <functions title="Functions in full"/>
      <enums title="Enums in full"/>
      <typedefs title="Types in full"/>
      <defines title="Macros in full"/>
    </memberdef>
  </file>
</doxygenlayout>
