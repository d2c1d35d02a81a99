package facesticker;

import java.nio.Buffer;
import java.nio.charset.StandardCharsets;

/** Every call to or from C, so that R8 and ProGuard have one class to keep. */
final class Native {
  static {
    System.loadLibrary("facesticker_jni");
  }

  private Native() {}

  static byte[] encode(String text) {
    return text == null ? null : text.getBytes(StandardCharsets.UTF_8);
  }

  static String decode(byte[] bytes, int length) {
    return new String(bytes, 0, length, StandardCharsets.UTF_8);
  }

  /** Returns the handle of an object that is still open. */
  static long live(long handle, String what) {
    if (handle == 0) {
      throw new IllegalStateException("the " + what + " is closed");
    }
    return handle;
  }

  /** Called from C. */
  static void fail(int result, byte[] message) {
    throw new StickerException(
        StickerException.Kind.values()[result - 1], decode(message, message.length));
  }

  /** Called from C. */
  static boolean report(Object listener, float fraction) {
    return ((Pack.Progress) listener).onProgress(fraction);
  }

  static native long openPack(
      byte[] bytes, boolean isPath, long budgetBytes, boolean previewOnly, Object listener);

  static native void releasePack(long pack);

  static native byte[] packName(long pack);

  static native byte[] packIcon(long pack);

  static native int packNodeCount(long pack);

  static native byte[] packSound(long pack, int node);

  static native boolean packSoundLoops(long pack, int node);

  static native long createPlayer();

  static native void destroyPlayer(long player);

  static native void setPack(long player, long pack);

  static native void submit(long player, Buffer records, Buffer numbers);

  static native void resetTracking(long player);

  static native void setSmoothing(long player, boolean smoothing);

  static native void setBlocking(long player, boolean blocking);

  static native void fire(long player, byte[] trigger, boolean onFace, long faceId);

  static native void setEmotion(long player, byte[] personality, byte[] emotion, float intensity);

  static native void update(long player, long timeUs);

  static native void build(long player, float[] view, Buffer records, Buffer numbers, long list);

  static native boolean pollEvent(long player, long[] fields, byte[] name);

  static native int nodeStatus(long player, int node);

  static native long memoryBytes(long player);

  static native void trim(long player);

  static native long createList();

  static native void destroyList(long list);

  static native long createRenderer();

  static native void destroyRenderer(long renderer);

  static native void forgetContext(long renderer);

  static native void draw(long renderer, long list);

  static native void drawTexture(
      long renderer,
      long list,
      int[] layout,
      boolean external,
      int texture,
      float[] matrix,
      boolean mirrored);

  static native void drawPlanes(
      long renderer, long list, int[] layout, Buffer first, Buffer cb, Buffer cr);

  static native void readPixels(long renderer, long list, Buffer pixels, int position, int size);
}
