<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="$MEDIA_TYPE">
    <comment>$NAME project</comment>
    <sub-class-of type="application/json"/>
    <icon name="$COMMAND"/>
    <glob pattern="*.gauss"/>
    <magic priority="60">
      <match type="string" offset="0:32" value="&quot;gauss-desktop-project&quot;"/>
    </magic>
  </mime-type>
</mime-info>
