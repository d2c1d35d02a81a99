package facesticker;

import java.util.ArrayList;
import java.util.List;

/** A frame in memory or in textures, with its masks. Keep one and refill it. */
public final class CameraFrame {
  /** As fsk_camera_format. With pixel strides, I420 is any YUV_420_888. */
  public enum Format {
    RGBA(4),
    BGRA(4),
    NV12(1, 2),
    NV21(1, 2),
    I420(1, 1, 1),
    TEXTURE_2D,
    TEXTURE_EXTERNAL,
    TEXTURE_YCBCR;

    private final int[] sampleBytes;

    Format(int... sampleBytes) {
      this.sampleBytes = sampleBytes;
    }
  }

  /** From Y, Cb and Cr to colours. */
  public enum ColorMatrix {
    BT601,
    BT709
  }

  private static final int MAX_MASKS = 16;

  public Format format;
  /** As stored, before any turn or matrix. Give it for textures too, since GL cannot tell it. */
  public int widthPx;

  public int heightPx;
  public final int[] textures = new int[2];
  /** From SurfaceTexture.getTransformMatrix. With null, a texture's first row is the top. */
  public float[] textureMatrix;
  /** The clockwise turn that makes the frame upright. */
  public int rotationDegrees;
  /** The frame, once upright, is a mirror image. */
  public boolean mirrored;

  public ColorMatrix colorMatrix = ColorMatrix.BT601;
  /** Y runs from 16 to 235 rather than from 0 to 255. */
  public boolean videoRange;
  /** Up to 16. One that a pack needs and that is not among these counts as all outside. */
  public final List<CameraMask> masks = new ArrayList<>();

  private final Plane[] planes = {new Plane(), new Plane(), new Plane()};
  private final CameraMask[] checkedMasks = new CameraMask[MAX_MASKS];
  private int maskCount;

  public CameraFrame(Format format) {
    this.format = format;
  }

  /** The first is RGBA or Y; the others are chroma, at half the width and height. */
  public Plane plane(int index) {
    return planes[index];
  }

  /** Must come before C reads the fields. */
  void checkFields() {
    if (masks.size() > MAX_MASKS) {
      throw new IllegalArgumentException("a frame has at most " + MAX_MASKS + " masks");
    }
    checkMatrix(textureMatrix);
    for (maskCount = 0; maskCount < masks.size(); maskCount++) {
      checkedMasks[maskCount] = masks.get(maskCount);
      checkMatrix(checkedMasks[maskCount].textureMatrix);
    }
  }

  /** Must come after checkFields, and before C reads the pixels. */
  void checkPlanes() {
    for (int index = 0; index < format.sampleBytes.length; index++) {
      int shift = index == 0 ? 0 : 1;
      planes[index].check(
          (widthPx + shift) >>> shift, (heightPx + shift) >>> shift, format.sampleBytes[index]);
    }
    for (int index = 0; index < maskCount; index++) {
      checkedMasks[index].checkPlane();
    }
  }

  private static void checkMatrix(float[] matrix) {
    if (matrix != null && matrix.length < 16) {
      throw new IllegalArgumentException("a texture matrix has 16 numbers");
    }
  }
}
