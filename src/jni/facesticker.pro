# R8 and ProGuard rules: what native code finds by name.
-keep class facesticker.Native { *; }
