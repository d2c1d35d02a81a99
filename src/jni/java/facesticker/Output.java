package facesticker;

import static java.util.Objects.requireNonNull;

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
  /** For an app that draws the camera picture itself: leaves out the effects on it. */
  public boolean noPasses;

  final Handle list = new Handle(Native.createList(), "output", Native::destroyList);

  public Output(int widthPx, int heightPx) {
    this.widthPx = widthPx;
    this.heightPx = heightPx;
  }

  /** Says where a sticker of the last build landed, in drawing order; false past the last. */
  public boolean getPlacement(int index, Placement placement) {
    try (Handle built = list.use()) {
      return Native.getPlacement(built.pointer, index, requireNonNull(placement));
    }
  }

  /** Finds the topmost sticker that shows at a point, in pixels from the top-left. */
  public boolean hitTest(float x, float y, Placement placement) {
    try (Handle built = list.use()) {
      return Native.hitTest(built.pointer, x, y, requireNonNull(placement));
    }
  }

  @Override
  public void close() {
    list.dispose();
  }
}
