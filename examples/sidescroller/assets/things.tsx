<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="things" tilewidth="60" tileheight="60" tilecount="14" columns="0" objectalignment="bottom">
 <tile id="0" type="hero">
  <image source="sprites/fox_idle_0.png" width="32" height="32" />
 </tile>
 <tile id="1" type="coin">
  <image source="sprites/coin_0.png" width="12" height="12" />
 </tile>
 <tile id="2" type="gem">
  <image source="sprites/gem_0.png" width="15" height="13" />
 </tile>
 <tile id="3" type="crate">
  <image source="sprites/crate_0.png" width="16" height="16" />
 </tile>
 <tile id="4" type="mushroom">
  <image source="sprites/mushroom_0.png" width="26" height="20" />
 </tile>
 <tile id="5" type="lantern">
  <image source="sprites/lantern_0.png" width="24" height="38" />
 </tile>
 <tile id="6" type="flag">
  <image source="sprites/flag_0.png" width="56" height="60" />
 </tile>
 <tile id="7" type="sign">
  <image source="sprites/sign_0.png" width="18" height="15" />
 </tile>
 <tile id="8" type="beetle">
  <image source="sprites/beetle_0.png" width="20" height="14" />
 </tile>
 <tile id="9" type="bat">
  <image source="sprites/bat_0.png" width="28" height="18" />
 </tile>
 <tile id="10" type="raft">
  <image source="sprites/raft_0.png" width="48" height="14" />
 </tile>
 <tile id="11" type="slab">
  <image source="sprites/slab_0.png" width="34" height="14" />
 </tile>
 <tile id="12" type="stalactite">
  <image source="sprites/stalactite_0.png" width="14" height="26" />
 </tile>
 <tile id="13" type="vent">
  <image source="sprites/vent_0.png" width="25" height="7" />
 </tile>
</tileset>
