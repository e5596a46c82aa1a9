<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="props" tilewidth="104" tileheight="104" tilecount="25" columns="0" objectalignment="bottom">
 <tile id="0" type="oak">
  <image source="props/oak.png" width="88" height="96" />
 </tile>
 <tile id="1" type="maple">
  <image source="props/maple.png" width="88" height="96" />
 </tile>
 <tile id="2" type="bush">
  <image source="props/bush.png" width="44" height="20" />
 </tile>
 <tile id="3" type="shrub">
  <image source="props/shrub.png" width="30" height="20" />
 </tile>
 <tile id="4" type="grass">
  <image source="props/grass.png" width="16" height="12" />
 </tile>
 <tile id="5" type="weeds">
  <image source="props/weeds.png" width="16" height="12" />
 </tile>
 <tile id="6" type="daisies">
  <image source="props/daisies.png" width="16" height="12" />
 </tile>
 <tile id="7" type="poppies">
  <image source="props/poppies.png" width="16" height="12" />
 </tile>
 <tile id="8" type="toadstools">
  <image source="props/toadstools.png" width="12" height="7" />
 </tile>
 <tile id="9" type="rock">
  <image source="props/rock.png" width="26" height="14" />
 </tile>
 <tile id="10" type="column">
  <image source="props/column.png" width="18" height="54" />
 </tile>
 <tile id="11" type="stump">
  <image source="props/stump.png" width="18" height="26" />
 </tile>
 <tile id="12" type="fence">
  <image source="props/fence.png" width="36" height="15" />
 </tile>
 <tile id="13" type="crystal">
  <image source="props/crystal.png" width="39" height="27" />
 </tile>
 <tile id="14" type="shards">
  <image source="props/shards.png" width="16" height="12" />
 </tile>
 <tile id="15" type="glowcaps">
  <image source="props/glowcaps.png" width="30" height="26" />
 </tile>
 <tile id="16" type="gravel">
  <image source="props/gravel.png" width="18" height="8" />
 </tile>
 <tile id="17" type="timbers">
  <image source="props/timbers.png" width="48" height="82" />
 </tile>
 <tile id="18" type="fir">
  <image source="props/fir.png" width="56" height="78" />
 </tile>
 <tile id="19" type="sapling">
  <image source="props/sapling.png" width="32" height="42" />
 </tile>
 <tile id="20" type="boulder">
  <image source="props/boulder.png" width="26" height="14" />
 </tile>
 <tile id="21" type="twigs">
  <image source="props/twigs.png" width="11" height="7" />
 </tile>
 <tile id="22" type="fence_in_snow">
  <image source="props/fence_in_snow.png" width="36" height="15" />
 </tile>
 <tile id="23" type="cottage">
  <image source="props/cottage.png" width="104" height="84" />
 </tile>
 <tile id="24" type="cub">
  <image source="props/cub.png" width="15" height="12" />
 </tile>
</tileset>
