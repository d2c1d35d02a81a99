# R8 and ProGuard rules: native code finds classes, fields and methods by name.
-keep class facesticker.** { *; }
