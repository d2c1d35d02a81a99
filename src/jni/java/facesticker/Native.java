package facesticker;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;

/** Every call into C. classes.c lists the fields that C reads and writes. */
final class Native {
  static {
    System.loadLibrary("facesticker_jni");
  }

  private Native() {}

  static byte[] encode(String text) {
    return text == null ? null : (text + '\0').getBytes(StandardCharsets.UTF_8);
  }

  /** Called from C. */
  static String decode(byte[] bytes) {
    return new String(bytes, StandardCharsets.UTF_8);
  }

  /** Called from C. */
  static void fail(int result, String message) {
    throw new StickerException(StickerException.Kind.values()[result - 1], message);
  }

  // packs.c

  static native long openPack(byte[] bytes, boolean isPath, Pack.Options options);

  static native long openSource(FileReader reader, Pack.Options options);

  static native void releasePack(long pack);

  static native void packInfo(long pack, Pack.Info into);

  static native byte[] packIcon(long pack);

  static native boolean packNode(long pack, int node, NodeInfo into);

  static native boolean packProperty(long pack, int node, int index, PropertyInfo into);

  static native String packNeed(long pack, int kind, int index);

  static native byte[] packSound(long pack, int index);

  static native String packSoundName(long pack, int index);

  static native boolean packSoundLoops(long pack, int index);

  // players.c

  static native String version();

  static native long createPlayer(int uploadBytesPerUpdate);

  static native void destroyPlayer(long player);

  static native void update(long player, long timeUs);

  static native long position(long player, int slot);

  static native int pollEvent(long player, Event into, byte[] name);

  static native int nodeStatus(long player, Output output, CameraFrame frame, int slot, int node);

  static native void getUsage(long player, Player.Usage into);

  static native void trim(long player);

  // controls.c

  static native void setSlot(long player, int slot, long pack);

  static native void setSlotFace(long player, int slot, boolean onFace, long faceId);

  static native void setBlocking(long player, boolean blocking);

  static native void setSeed(long player, long seed);

  static native void setPaused(long player, int slot, boolean paused);

  static native void seek(long player, int slot, long positionUs);

  static native void fire(long player, int slot, byte[] trigger, boolean onFace, long faceId);

  static native void setEmotion(long player, byte[] personality, byte[] emotion, float intensity);

  static native void setProperty(
      long player, Property property, int count, float x, float y, float z);

  static native void clearProperty(long player, Property property);

  static native void setPicture(long player, Property property, Picture picture);

  // faces.c

  static native void submit(long player, Tracking tracking);

  static native void resetTracking(long player);

  static native void setSmoothing(long player, boolean smoothing);

  static native void setFaceTimeout(long player, long timeoutUs);

  static native void setFaceSurfaces(long player, boolean wanted);

  static native boolean getFace(long player, int index, FaceState into);

  static native void getFaceGeometry(long player, Output output, int index, FaceGeometry into);

  static native void getFaceSurface(long player, int index, FaceSurface into);

  static native FaceMesh surfaceTopology();

  static native FaceMesh maskTemplate();

  // outputs.c

  static native long createList();

  static native void destroyList(long list);

  static native void build(long player, Output output, long list);

  static native void buildPhoto(
      long player, Output output, long list, Tracking faces, boolean isStill);

  static native long takeSnapshot(long player);

  static native void buildSnapshot(long snapshot, Output output, long list, Tracking faces);

  static native void destroySnapshot(long snapshot);

  static native boolean getPlacement(long list, int index, Placement into);

  static native boolean hitTest(long list, float x, float y, Placement into);

  // renderers.c

  static native long createRenderer(boolean skipStateRestore);

  static native void destroyRenderer(long renderer);

  static native void forgetContext(long renderer);

  static native void setFramebuffer(long renderer, long name);

  static native void draw(long renderer, long list);

  static native void drawCamera(long renderer, long list, CameraFrame frame);

  static native void readPixels(long renderer, long list, ByteBuffer pixels, int size);

  static native void readVideoFrame(long renderer, long list, CameraFrame into, int[] planeSizes);

  static native void getStats(long renderer, Renderer.Stats into);
}
