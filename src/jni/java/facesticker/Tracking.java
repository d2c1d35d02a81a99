package facesticker;

import static java.util.Objects.requireNonNull;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * One result of the tracker. Keep one and refill it: {@link #begin}, then for each face {@link
 * #addFace} and its points. Once it has grown to size it allocates nothing. One thread at a time.
 */
public final class Tracking {
  /** Which points the tracker gives. */
  public enum Layout {
    FACEPP106,
    /** Also ML Kit's face mesh. */
    MEDIAPIPE468,
    MEDIAPIPE478,
    IBUG68,
    /** Any other list of points. Describe it once, with addTerm. */
    TABLE,
    /** Call addContour before each run of points. */
    CONTOURS,
    /** The points of ML Kit's getAllContours, one after the other. A face may have none. */
    MLKIT133,
    VISION76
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

  /** The order of the 52 blend shapes. */
  public enum ShapeOrder {
    ARKIT,
    MEDIAPIPE
  }

  // The struct tracking_records of inputs.c, in bytes.
  private static final int MAX_FACES = 32;
  private static final int FACE_HAS_ID = 8;
  private static final int FACE_FIRST_POINT = 12;
  private static final int FACE_POINT_COUNT = 16;
  private static final int FACE_FIRST_CONTOUR = 20;
  private static final int FACE_CONTOUR_COUNT = 24;
  private static final int FACE_FIRST_SHAPE = 28;
  private static final int FACE_HAS_ANGLES = 32;
  private static final int FACE_HAS_BOX = 36;
  private static final int FACE_ANGLES = 40;
  private static final int FACE_BOX = 52;
  private static final int FACE_SIZE = 72;
  private static final int MAX_CONTOURS = 256;
  private static final int CONTOUR_FIRST_POINT = 4;
  private static final int CONTOUR_POINT_COUNT = 8;
  private static final int CONTOUR_SIZE = 12;

  private static final int POINT_SIZE = 3 * Float.BYTES;
  private static final int TERM_SIZE = 8;
  private static final int SHAPE_COUNT = 52;

  // C reads these.
  private final Layout layout;
  private final boolean normalized;
  private final float[] crop = new float[4];
  private final ByteBuffer records = allocate(MAX_FACES * FACE_SIZE + MAX_CONTOURS * CONTOUR_SIZE);
  private ByteBuffer numbers = allocate(1 << 13);
  private ByteBuffer table = allocate(1 << 10);
  private ShapeOrder shapeOrder = ShapeOrder.MEDIAPIPE;
  private long timeUs;
  private int widthPx;
  private int heightPx;
  private int rotationDegrees;
  private boolean mirrored;
  private boolean upwards;
  private boolean hasZ;
  private int faceCount;
  private int contourCount;
  private int tableCount;

  private int pointCount;
  // Where the open records start, or -1.
  private int face = -1;
  private int contour = -1;

  /** With normalized, points run from 0 to 1 across the picture instead of in pixels. */
  public Tracking(Layout layout, boolean normalized) {
    this.layout = requireNonNull(layout);
    this.normalized = normalized;
  }

  /**
   * Says which part of the upright, unmirrored camera picture the tracker sees, in fractions from
   * the top-left. All zero, as at first, means the whole. Like the other setters, it applies to
   * later results too.
   */
  public void setCrop(float x, float y, float width, float height) {
    crop[0] = x;
    crop[1] = y;
    crop[2] = width;
    crop[3] = height;
  }

  /** Says that y runs up from the bottom-left corner. */
  public void setUpwards(boolean upwards) {
    this.upwards = upwards;
  }

  /** It is MediaPipe's at first. */
  public void setShapeOrder(ShapeOrder order) {
    shapeOrder = requireNonNull(order);
  }

  /**
   * Adds a row to the table of Layout.TABLE. A landmark, from 0 to 105, is the sum of weight times
   * point over its rows. Landmarks without a row are estimated.
   */
  public void addTerm(int landmark, int point, float weight) {
    if ((landmark | point) >>> Short.SIZE != 0) {
      throw new IllegalArgumentException("no such landmark or point: " + landmark + ", " + point);
    }
    int term = tableCount++ * TERM_SIZE;
    table = grown(table, term + TERM_SIZE);
    table.putShort(term, (short) landmark).putShort(term + 2, (short) point);
    table.putFloat(term + 4, weight);
  }

  /**
   * Starts a result with no faces, about the picture captured at {@code timeUs}. The size is that
   * of the picture that the points refer to; the clockwise rotation makes that picture upright.
   */
  public void begin(long timeUs, int widthPx, int heightPx, int rotationDegrees, boolean mirrored) {
    this.timeUs = timeUs;
    this.widthPx = widthPx;
    this.heightPx = heightPx;
    this.rotationDegrees = rotationDegrees;
    this.mirrored = mirrored;
    hasZ = false;
    faceCount = 0;
    contourCount = 0;
    pointCount = 0;
    face = -1;
  }

  /** Starts a face that is matched to the nearest one of the last result. */
  public void addFace() {
    requireBelow(faceCount, MAX_FACES, "faces");
    face = faceCount++ * FACE_SIZE;
    contour = -1;
    for (int offset = 0; offset < FACE_SIZE; offset += Long.BYTES) {
      records.putLong(face + offset, 0);
    }
    records.putInt(face + FACE_FIRST_POINT, pointCount);
    records.putInt(face + FACE_FIRST_CONTOUR, contourCount).putInt(face + FACE_FIRST_SHAPE, -1);
  }

  /** Starts a face that the tracker has an id for. */
  public void addFace(long id) {
    addFace();
    records.putLong(face, id).putInt(face + FACE_HAS_ID, 1);
  }

  /** Gives the current face's pose, as in FaceState. It is safer to have it solved. */
  public void addAngles(float yaw, float pitch, float roll) {
    requireOpenFace();
    records.putInt(face + FACE_HAS_ANGLES, 1).putFloat(face + FACE_ANGLES, yaw);
    records.putFloat(face + FACE_ANGLES + 4, pitch).putFloat(face + FACE_ANGLES + 8, roll);
  }

  /** Says that the current face's points run from 0 to 1 across this box. */
  public void addBox(float x, float y, float width, float height) {
    requireOpenFace();
    records.putInt(face + FACE_HAS_BOX, 1);
    records.putFloat(face + FACE_BOX, x).putFloat(face + FACE_BOX + 4, y);
    records.putFloat(face + FACE_BOX + 8, width).putFloat(face + FACE_BOX + 12, height);
  }

  /** Starts a contour of the current face. */
  public void addContour(Feature feature) {
    requireOpenFace();
    requireBelow(contourCount, MAX_CONTOURS, "contours");
    contour = MAX_FACES * FACE_SIZE + contourCount * CONTOUR_SIZE;
    records.putInt(contour, feature.ordinal()).putInt(contour + CONTOUR_FIRST_POINT, pointCount);
    records.putInt(contour + CONTOUR_POINT_COUNT, 0);
    contourCount++;
    increment(face + FACE_CONTOUR_COUNT);
  }

  /** Adds a point to the current face, and to its current contour if it has one. */
  public void addPoint(float x, float y) {
    requireOpenFace();
    int point = reserve(1);
    numbers.putFloat(point, x).putFloat(point + 4, y).putFloat(point + 8, 0);
    increment(face + FACE_POINT_COUNT);
    if (contour >= 0) {
      increment(contour + CONTOUR_POINT_COUNT);
    }
  }

  /** The same with depth, on the scale of x and smaller when nearer. */
  public void addPoint(float x, float y, float z) {
    addPoint(x, y);
    numbers.putFloat(pointCount * POINT_SIZE - 4, z);
    hasZ = true;
  }

  /** Ends the current face with its 52 blend-shape scores. */
  public void addShapes(float[] scores) {
    requireOpenFace();
    int first = reserve((SHAPE_COUNT + 2) / 3);
    for (int shape = 0; shape < SHAPE_COUNT; shape++) {
      numbers.putFloat(first + shape * Float.BYTES, scores[shape]);
    }
    records.putInt(face + FACE_FIRST_SHAPE, first / POINT_SIZE);
    face = -1;
  }

  private void requireOpenFace() {
    if (face < 0) {
      throw new IllegalStateException("call addFace first");
    }
  }

  private static void requireBelow(int count, int limit, String what) {
    if (count == limit) {
      throw new IllegalStateException("a result holds at most " + limit + " " + what);
    }
  }

  private void increment(int offset) {
    records.putInt(offset, records.getInt(offset) + 1);
  }

  /** Reserves space for more points, and returns the offset of the first. */
  private int reserve(int points) {
    numbers = grown(numbers, (pointCount + points) * POINT_SIZE);
    pointCount += points;
    return (pointCount - points) * POINT_SIZE;
  }

  private static ByteBuffer grown(ByteBuffer buffer, int sizeBytes) {
    if (sizeBytes <= buffer.capacity()) {
      return buffer;
    }
    ByteBuffer larger = allocate(2 * sizeBytes);
    larger.duplicate().put(buffer);
    return larger;
  }

  private static ByteBuffer allocate(int sizeBytes) {
    return ByteBuffer.allocateDirect(sizeBytes).order(ByteOrder.nativeOrder());
  }
}
