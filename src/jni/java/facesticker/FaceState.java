package facesticker;

/** A face as the player follows it, in the upright, unmirrored picture. Keep one and reuse it. */
public final class FaceState {
  /** A facial movement. Left and right are as seen in the picture. */
  public enum Signal {
    MOUTH_OPEN,
    SMILE,
    LEFT_EYE_CLOSED,
    RIGHT_EYE_CLOSED,
    BROWS_RAISED,
    NOD,
    SHAKE
  }

  /** The tracker's, or one given out from 0 upwards. */
  public long id;
  /** In radians. Above zero, the nose turns to the left. */
  public float yaw;
  /** Above zero, the head nods down. */
  public float pitch;
  /** Above zero, the head tilts clockwise. */
  public float roll;

  private final float[] signals = new float[16];
  private int availableSignals;

  /** Its strength, from 0 to 1. */
  public float signal(Signal signal) {
    return signals[signal.ordinal()];
  }

  /** Whether the tracker's points are enough to measure it. */
  public boolean hasSignal(Signal signal) {
    return (availableSignals >> signal.ordinal() & 1) != 0;
  }
}
