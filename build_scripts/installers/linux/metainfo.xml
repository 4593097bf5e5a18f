<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>$IDENTIFIER</id>
  <name>$NAME</name>
  <summary>$SUMMARY</summary>
  <developer_name>$AUTHORS</developer_name>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <description>
    <p>
      Regression, linear and quadratic discriminant analysis and naive Bayes refit as you drag
      their points. Open your own tables and workbooks, export parameters and figures, or follow
      the lessons.
    </p>
  </description>
  <launchable type="desktop-id">$COMMAND.desktop</launchable>
  <provides>
    <binary>$COMMAND</binary>
    <mediatype>$MEDIA_TYPE</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="$VERSION" date="$DATE"/>
  </releases>
</component>
