package facesticker;

import java.util.Arrays;

/** Something of a node that can change while it plays. */
public final class PropertyInfo {
  /** As fsk_property_type. */
  public enum Type {
    NUMBER,
    FLAG,
    COLOR,
    VECTOR,
    PICTURE
  }

  public String key;
  /** Of each value. */
  public float min;

  public float max;

  private final float[] values = new float[4];
  private long valueCount;
  private int type;

  PropertyInfo() {}

  public Type getType() {
    return Type.values()[type];
  }

  /** The pack's own. */
  public float[] getValues() {
    return Arrays.copyOf(values, (int) valueCount);
  }
}
