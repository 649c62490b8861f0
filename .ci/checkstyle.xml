<?xml version="1.0"?>
<!DOCTYPE module PUBLIC "-//Checkstyle//DTD Checkstyle Configuration 1.3//EN" "https://checkstyle.org/dtds/configuration_1_3.dtd">
<module name="Checker">
  <module name="FileTabCharacter"/>
  <module name="LineLength"><property name="max" value="120"/></module>
  <!-- These files are templates. The tests that puz writes into them use the import. -->
  <module name="SuppressionSingleFilter">
    <property name="files" value="starter/\w+Test\.java$"/>
    <property name="message" value="org\.junit\.Test\."/>
  </module>
  <module name="TreeWalker">
    <module name="AvoidStarImport"/>
    <module name="UnusedImports"/>
    <module name="EmptyCatchBlock"/>
    <module name="EmptyStatement"/>
    <module name="EqualsHashCode"/>
    <module name="FallThrough"/>
    <module name="MissingSwitchDefault"/>
    <module name="ModifierOrder"/>
    <module name="NeedBraces"/>
    <module name="SimplifyBooleanExpression"/>
    <module name="StringLiteralEquality"/>
    <module name="TypeName"/>
    <module name="MethodName"/>
    <module name="LocalVariableName"/>
    <module name="WhitespaceAfter"/>
  </module>
</module>
