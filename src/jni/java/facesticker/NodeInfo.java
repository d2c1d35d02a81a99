package facesticker;

import java.util.ArrayList;
import java.util.List;

/** One node of a pack. */
public final class NodeInfo {
  /** Empty if it has neither a name nor a dirname. */
  public String name;
  /** Its type, such as "2dAnim". */
  public String kind;
  /** May be null. */
  public String trigger;

  public boolean onFace;
  /** Of a model on the mean head, along its own axes; otherwise zero. */
  public final float[] sizeM = new float[3];
  /** What a model's materials use that is not drawn; may be empty. */
  public String ignored;

  public final List<PropertyInfo> properties = new ArrayList<>();

  NodeInfo() {}
}
