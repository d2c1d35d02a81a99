package facesticker;

/** Where one sticker landed in an output. Keep one and reuse it. */
public final class Placement {
  public int slot;
  /** The index in config.json. */
  public int node;
  /** False for a screen layer. */
  public boolean onFace;

  public long faceId;
  /** Of the node's sequence; 0 for a model. */
  public int frame;

  public float opacity;
  /** The x and y of its top-left, top-right, bottom-left and bottom-right corners. */
  public final float[] cornersPx = new float[8];
}
