<TextureAtlas imagePath="a.png"><SubTexture name="a" x="0.5" y="1" width="8" height="4" flipX="true" flipY="false" rotated="true"/></TextureAtlas>
