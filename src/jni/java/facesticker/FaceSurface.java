package facesticker;

/**
 * One face's 3D surface, in the upright, unmirrored picture, on {@link FaceMesh#surfaceTopology}.
 * Keep one and reuse it.
 */
public final class FaceSurface {
  public static final int VERTEX_COUNT = 468;

  /** It is made of the tracker's own points. Otherwise it is fitted. */
  public boolean measured;
  /** The x, y and z of each vertex; z is zero at the bridge of the nose, and grows away. */
  public final float[] positionsPx = new float[VERTEX_COUNT * 3];

  public final float[] normals = new float[VERTEX_COUNT * 3];
  /** The x and y of the left and the right one. */
  public final float[] irisCentersPx = new float[4];
  /** Of the picture, on the tracker's scale. */
  public int widthPx;

  public int heightPx;
}
