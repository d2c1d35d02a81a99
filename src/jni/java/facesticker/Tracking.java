package facesticker;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.nio.LongBuffer;

/**
 * One result of the tracker. Keep one and refill it: {@link #begin}, then for each face {@link
 * #addFace} and its points. Once it has grown to size it allocates nothing. One thread at a time.
 */
public final class Tracking {
  /** Which points the tracker gives. */
  public enum Layout {
    FACEPP106(0),
    /** Also ML Kit's face mesh. */
    MEDIAPIPE468(1),
    MEDIAPIPE478(2),
    IBUG68(3),
    /** Call addContour before each run of points. */
    CONTOURS(5),
    /** The points of ML Kit's getAllContours, one after the other. A face may have none. */
    MLKIT133(6),
    VISION76(7);

    private final int code;

    Layout(int code) {
      this.code = code;
    }
  }

  /** What a contour traces, as fsk_feature. A paired feature is simply given twice. */
  public enum Feature {
    EYE,
    PUPIL,
    BROW,
    BROW_TOP,
    BROW_BOTTOM,
    JAW,
    OVAL,
    NOSE_RIDGE,
    NOSE_BASE,
    OUTER_LIPS,
    INNER_LIPS,
    UPPER_LIP_TOP,
    UPPER_LIP_BOTTOM,
    LOWER_LIP_TOP,
    LOWER_LIP_BOTTOM,
    MOUTH_CORNER
  }

  // The struct java_tracking of players.c, in longs.
  private static final int MAX_FACES = 32;
  private static final int MAX_CONTOURS = 256;
  private static final int HAS_Z = 7;
  private static final int FACE_COUNT = 8;
  private static final int CONTOUR_COUNT = 9;
  private static final int CROP = 10;
  private static final int FACES = 14;
  private static final int FACE_SIZE = 7;
  private static final int FACE_POINT_COUNT = 3;
  private static final int FACE_CONTOUR_COUNT = 5;
  private static final int FACE_FIRST_SHAPE = 6;
  private static final int CONTOURS = FACES + MAX_FACES * FACE_SIZE;
  private static final int CONTOUR_SIZE = 3;
  private static final int CONTOUR_POINT_COUNT = 2;
  private static final int SHAPE_COUNT = 52;

  final LongBuffer records =
      allocate((CONTOURS + MAX_CONTOURS * CONTOUR_SIZE) * Long.BYTES).asLongBuffer();
  FloatBuffer numbers = allocate(1 << 13).asFloatBuffer();

  private final Layout layout;
  private final boolean normalized;
  private int pointCount;
  private int face = -1;
  private int contour = -1;

  /** With normalized, points run from 0 to 1 across the picture instead of in pixels. */
  public Tracking(Layout layout, boolean normalized) {
    this.layout = layout;
    this.normalized = normalized;
  }

  private static ByteBuffer allocate(int sizeBytes) {
    return ByteBuffer.allocateDirect(sizeBytes).order(ByteOrder.nativeOrder());
  }

  /**
   * Starts a result with no faces, about the picture captured at {@code timeUs}. The size is that
   * of the picture that the points refer to; the clockwise rotation makes that picture upright.
   */
  public void begin(long timeUs, int widthPx, int heightPx, int rotationDegrees, boolean mirrored) {
    records.put(0, timeUs).put(1, layout.code).put(2, widthPx).put(3, heightPx);
    records.put(4, rotationDegrees).put(5, mirrored ? 1 : 0).put(6, normalized ? 1 : 0);
    records.put(HAS_Z, 0).put(FACE_COUNT, 0).put(CONTOUR_COUNT, 0);
    pointCount = 0;
    face = -1;
    contour = -1;
  }

  /**
   * Says which part of the upright, unmirrored camera picture the tracker sees, in fractions from
   * the top-left. It applies to later results too. All zero, as at first, means the whole.
   */
  public void setCrop(float x, float y, float width, float height) {
    records.put(CROP, Double.doubleToLongBits(x)).put(CROP + 1, Double.doubleToLongBits(y));
    records.put(CROP + 2, Double.doubleToLongBits(width));
    records.put(CROP + 3, Double.doubleToLongBits(height));
  }

  /** Starts a face that is matched to the nearest one of the last result. */
  public void addFace() {
    face = FACES + FACE_SIZE * take(FACE_COUNT, MAX_FACES, "faces");
    records.put(face, 0).put(face + 2, pointCount).put(face + FACE_POINT_COUNT, 0);
    records.put(face + 4, records.get(CONTOUR_COUNT)).put(face + FACE_CONTOUR_COUNT, 0);
    records.put(face + FACE_FIRST_SHAPE, -1);
    contour = -1;
  }

  /** Starts a face that the tracker has an id for. */
  public void addFace(long id) {
    addFace();
    records.put(face, 1).put(face + 1, id);
  }

  /** Starts a contour of the current face. */
  public void addContour(Feature feature) {
    requireOpenFace();
    contour = CONTOURS + CONTOUR_SIZE * take(CONTOUR_COUNT, MAX_CONTOURS, "contours");
    records.put(contour, feature.ordinal()).put(contour + 1, pointCount);
    records.put(contour + CONTOUR_POINT_COUNT, 0);
    increment(face + FACE_CONTOUR_COUNT);
  }

  /** Adds a point to the current face, and to its current contour if it has one. */
  public void addPoint(float x, float y) {
    requireOpenFace();
    int first = reserve(1);
    numbers.put(first, x).put(first + 1, y).put(first + 2, 0);
    increment(face + FACE_POINT_COUNT);
    if (contour >= 0) {
      increment(contour + CONTOUR_POINT_COUNT);
    }
  }

  /** The same with depth, on the scale of x and smaller when nearer. */
  public void addPoint(float x, float y, float z) {
    addPoint(x, y);
    numbers.put(pointCount * 3 - 1, z);
    records.put(HAS_Z, 1);
  }

  /** Ends the current face with the 52 blend-shape scores of MediaPipe's Face Landmarker. */
  public void addShapes(float[] scores) {
    requireOpenFace();
    int first = reserve((SHAPE_COUNT + 2) / 3);
    for (int shape = 0; shape < SHAPE_COUNT; shape++) {
      numbers.put(first + shape, scores[shape]);
    }
    records.put(face + FACE_FIRST_SHAPE, first / 3);
    face = -1;
  }

  private void requireOpenFace() {
    if (face < 0) {
      throw new IllegalStateException("call addFace first");
    }
  }

  private int increment(int record) {
    int before = (int) records.get(record);
    records.put(record, before + 1);
    return before;
  }

  private int take(int counter, int limit, String what) {
    if (records.get(counter) == limit) {
      throw new IllegalStateException("a result holds at most " + limit + " " + what);
    }
    return increment(counter);
  }

  /** Reserves space for more points, and returns the index of their first number. */
  private int reserve(int points) {
    int first = pointCount * 3;
    if (first + points * 3 > numbers.capacity()) {
      FloatBuffer larger = allocate(numbers.capacity() * 2 * Float.BYTES).asFloatBuffer();
      larger.duplicate().put(numbers);
      numbers = larger;
    }
    pointCount += points;
    return first;
  }
}
