<?xml version="1.0" encoding="UTF-8"?>
<TextureAtlas imagePath="art\a.png" width="64" height="64" scale="2">
<SubTexture name="run0001" x="1" y="1" width="10" height="20" pivotX="3" pivotY="4"/>
<SubTexture name="run0002" x="12" y="1" width="20" height="10" rotated="true"
frameX="-2" frameY="-3" frameWidth="16" frameHeight="28"/>
<SubTexture name="caf&#233;" x="0" y="30" w="8" h="8" flipX="true"/>
</TextureAtlas>
