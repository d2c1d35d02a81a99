package facesticker;

import java.nio.ByteBuffer;

/**
 * Draws outputs into the bound framebuffer, and leaves the GL state as it was. Make it and use it
 * on the GL thread, with the context current. Rotations are the clockwise turn that makes a frame
 * upright. Buffers are direct, and are used from their position without moving it.
 */
public final class Renderer implements AutoCloseable {
  /** As fsk_renderer_stats. */
  public static final class Stats {
    /** Alive now. */
    public int glObjects;
    /** Since the renderer was made. */
    public long drawCalls;

    public long uploadedBytes;
  }

  private final Handle handle;
  private final CameraFrame textureFrame = new CameraFrame(CameraFrame.Format.TEXTURE_2D);
  private final CameraFrame memoryFrame = new CameraFrame(CameraFrame.Format.RGBA);
  private final int[] planeSizes = new int[3];

  public Renderer() {
    this(false);
  }

  /** Skipping is for an app that sets all GL state itself, and calls forgetContext. */
  public Renderer(boolean skipStateRestore) {
    handle =
        new Handle(Native.createRenderer(skipStateRestore), "renderer", Native::destroyRenderer);
  }

  /** Fills the framebuffer with the camera's picture and the effects on it. Call draw next. */
  public void drawCamera(Output output, CameraFrame frame) {
    frame.checkFields();
    frame.checkPlanes();
    try (Handle renderer = handle.use();
        Handle list = output.list.use()) {
      Native.drawCamera(renderer.pointer, list.pointer, frame);
    }
  }

  /** Draws the stickers over what is there. */
  public void draw(Output output) {
    try (Handle renderer = handle.use();
        Handle list = output.list.use()) {
      Native.draw(renderer.pointer, list.pointer);
    }
  }

  /** Gives drawExternalTexture and drawTexture the size of their frames, before the matrix. */
  public void setTextureSize(int widthPx, int heightPx) {
    textureFrame.widthPx = widthPx;
    textureFrame.heightPx = heightPx;
  }

  /** Short for drawCamera with a SurfaceTexture's frame and no masks. */
  public void drawExternalTexture(
      Output output, int texture, float[] matrix, int rotationDegrees, boolean mirrored) {
    textureFrame.format = CameraFrame.Format.TEXTURE_EXTERNAL;
    drawTextureFrame(output, texture, matrix, rotationDegrees, mirrored);
  }

  /** The same for a 2D texture. */
  public void drawTexture(
      Output output, int texture, float[] matrix, int rotationDegrees, boolean mirrored) {
    textureFrame.format = CameraFrame.Format.TEXTURE_2D;
    drawTextureFrame(output, texture, matrix, rotationDegrees, mirrored);
  }

  private void drawTextureFrame(
      Output output, int texture, float[] matrix, int rotationDegrees, boolean mirrored) {
    textureFrame.textures[0] = texture;
    textureFrame.textureMatrix = matrix;
    textureFrame.rotationDegrees = rotationDegrees;
    textureFrame.mirrored = mirrored;
    drawCamera(output, textureFrame);
  }

  /** The same for RGBA pixels, such as a Bitmap's. */
  public void drawRgba(
      Output output,
      int widthPx,
      int heightPx,
      int rotationDegrees,
      ByteBuffer pixels,
      int rowStride) {
    memoryFrame.format = CameraFrame.Format.RGBA;
    memoryFrame.plane(0).set(pixels, rowStride, 0);
    drawMemoryFrame(output, widthPx, heightPx, rotationDegrees);
  }

  /** The same for the planes of a YUV_420_888 image, as full-range BT.601. */
  public void drawYuv(
      Output output,
      int widthPx,
      int heightPx,
      int rotationDegrees,
      ByteBuffer luma,
      int lumaRowStride,
      ByteBuffer cb,
      ByteBuffer cr,
      int chromaRowStride,
      int chromaPixelStride) {
    memoryFrame.format = CameraFrame.Format.I420;
    memoryFrame.plane(0).set(luma, lumaRowStride, 0);
    memoryFrame.plane(1).set(cb, chromaRowStride, chromaPixelStride);
    memoryFrame.plane(2).set(cr, chromaRowStride, chromaPixelStride);
    drawMemoryFrame(output, widthPx, heightPx, rotationDegrees);
  }

  private void drawMemoryFrame(Output output, int widthPx, int heightPx, int rotationDegrees) {
    memoryFrame.widthPx = widthPx;
    memoryFrame.heightPx = heightPx;
    memoryFrame.rotationDegrees = rotationDegrees;
    try {
      drawCamera(output, memoryFrame);
    } finally {
      // The app may free its buffers after the call.
      for (int index = 0; index < planeSizes.length; index++) {
        memoryFrame.plane(index).set(null, 0, 0);
      }
    }
  }

  /** Reads what was drawn, as Bitmap.copyPixelsFromBuffer wants it: premultiplied RGBA. */
  public void readPixels(Output output, ByteBuffer pixels) {
    try (Handle renderer = handle.use();
        Handle list = output.list.use()) {
      Native.readPixels(renderer.pointer, list.pointer, pixels, Plane.writableBytes(pixels));
    }
  }

  /**
   * Reads what was drawn into the planes of an NV12, NV21 or I420 frame, with its colour matrix and
   * range, at the output's size.
   */
  public void readVideoFrame(Output output, CameraFrame frame) {
    frame.checkFields();
    for (int index = 0; index < planeSizes.length; index++) {
      planeSizes[index] = frame.plane(index).writableBytes();
    }
    try (Handle renderer = handle.use();
        Handle list = output.list.use()) {
      Native.readVideoFrame(renderer.pointer, list.pointer, frame, planeSizes);
    }
  }

  /** With skipStateRestore, promises which framebuffer is bound. With -1 the renderer asks GL. */
  public void setFramebuffer(int name) {
    try (Handle renderer = handle.use()) {
      Native.setFramebuffer(renderer.pointer, name);
    }
  }

  /** Forgets a lost context. The next draw rebuilds everything in the one that is current. */
  public void forgetContext() {
    try (Handle renderer = handle.use()) {
      Native.forgetContext(renderer.pointer);
    }
  }

  /** Makes no GL call. */
  public Stats getStats() {
    try (Handle renderer = handle.use()) {
      Stats stats = new Stats();
      Native.getStats(renderer.pointer, stats);
      return stats;
    }
  }

  @Override
  public void close() {
    handle.dispose();
  }
}
