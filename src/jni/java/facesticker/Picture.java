package facesticker;

import java.nio.ByteBuffer;

/** The app's own picture for Player.setPicture: RGBA bytes, top row first. */
public final class Picture {
  /** Zero means no padding. */
  public int rowStrideBytes;
  /** True at first, as for the pixels of an Android Bitmap. */
  public boolean premultiplied = true;
  /** Fills the sticker's shape. Otherwise the picture fits inside it. */
  public boolean fill;

  private final ByteBuffer pixels;
  private final int widthPx;
  private final int heightPx;

  /** The buffer is direct, and is read from its position. */
  public Picture(ByteBuffer pixels, int widthPx, int heightPx) {
    this.pixels = pixels;
    this.widthPx = widthPx;
    this.heightPx = heightPx;
  }

  void check() {
    Plane rows = new Plane();
    rows.set(pixels, rowStrideBytes, 0);
    rows.check(widthPx, heightPx, 4);
  }
}
