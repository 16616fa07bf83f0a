# The lite runtime finds a message's fields by their names.
-keepclassmembers class kozyr.** extends com.google.protobuf.GeneratedMessageLite { <fields>; }
