package facesticker;

/** A smoothed face as one output shows it, in pixels from the top-left. Keep one and reuse it. */
public final class FaceGeometry {
  public long id;
  /** The x and y of the 106 landmarks, numbered as packs see them. */
  public final float[] landmarksPx = new float[106 * 2];
  /** The x, y, width and height of the box around them. */
  public final float[] boxPx = new float[4];
  /** Column-major, from metres around the point between the eyes to pixels once divided by w. */
  public final float[] viewFromHead = new float[16];
}
