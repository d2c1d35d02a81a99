package facesticker;

/**
 * One output, such as the preview or the recording: how the upright picture maps into it (an
 * fsk_view), and the draw list that {@link Player#build} makes for it. One thread at a time.
 */
public final class Output implements AutoCloseable {
  /** How the picture goes into a target of another shape. */
  public enum Fit {
    FILL,
    INSIDE,
    STRETCH
  }

  public int widthPx;
  public int heightPx;
  /** The upright picture's size; by default that of the tracker's picture. */
  public int pictureWidthPx;

  public int pictureHeightPx;
  /** The part of the picture to show: x, y, width and height, from 0 to 1. */
  public final float[] crop = {0, 0, 1, 1};
  /** Flips the picture, but not the stickers' text. */
  public boolean mirrored;
  /** With mirrored, flips the stickers too. */
  public boolean mirrorStickers;
  /** Clockwise, a multiple of 90. */
  public int rotationDegrees;

  public Fit fit = Fit.FILL;
  /** Puts the picture's top in the target's first row. Leave it false for any Surface. */
  public boolean topDown;

  private final float[] fields = new float[13];
  private long list = Native.createList();

  public Output(int widthPx, int heightPx) {
    this.widthPx = widthPx;
    this.heightPx = heightPx;
  }

  float[] pack() {
    fields[0] = widthPx;
    fields[1] = heightPx;
    fields[2] = pictureWidthPx;
    fields[3] = pictureHeightPx;
    System.arraycopy(crop, 0, fields, 4, 4);
    fields[8] = mirrored ? 1 : 0;
    fields[9] = mirrorStickers ? 1 : 0;
    fields[10] = rotationDegrees;
    fields[11] = fit.ordinal();
    fields[12] = topDown ? 1 : 0;
    return fields;
  }

  long list() {
    return Native.live(list, "output");
  }

  @Override
  public void close() {
    Native.destroyList(list);
    list = 0;
  }
}
