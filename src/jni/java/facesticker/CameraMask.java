package facesticker;

import static java.util.Objects.requireNonNull;

/** A grey picture of any size that covers the camera picture, as a segmenter gives it. */
public final class CameraMask {
  /** Inside is 255, 1 in the platform's byte order, or a 2D texture's full red. */
  public enum Format {
    BYTES,
    FLOATS,
    TEXTURE
  }

  public Format format;
  public int widthPx;
  public int heightPx;
  public final Plane plane = new Plane();
  public int texture;
  /** These three are as in CameraFrame, but describe the mask. */
  public int rotationDegrees;

  public float[] textureMatrix;
  public boolean mirrored;

  private final byte[] name;

  /** The name is as packs call it: "person", "hair", "hands" or one of the app's own. */
  public CameraMask(String name, Format format) {
    this.name = Native.encode(requireNonNull(name));
    this.format = format;
  }

  void checkPlane() {
    if (format != Format.TEXTURE) {
      plane.check(widthPx, heightPx, format == Format.FLOATS ? Float.BYTES : 1);
    }
  }
}
