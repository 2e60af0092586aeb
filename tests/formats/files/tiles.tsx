<?xml version="1.0" encoding="UTF-8"?>
<tileset name="tiles" tilewidth="8" tileheight="8" tilecount="4">
 <tile id="0"><properties><property name="collides" type="bool" value="false"/></properties></tile>
 <tile id="1"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="2"><properties><property name="deep" type="bool" value="true"/></properties></tile>
 <tile id="3"><properties><property name="collideUp" value="true"/></properties></tile>
</tileset>
