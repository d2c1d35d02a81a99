import java.awt.geom.AffineTransform;
import java.awt.geom.Point2D;
import java.util.List;

/** Imitations of the few classes of Android, MediaPipe and ML Kit that docs/android.md uses. */
public abstract class Phone {
  /** Counts the GL contexts made so far. */
  static int context;

  public abstract void onSurfaceCreated(GL10 gl, EGLConfig config);

  public abstract void onSurfaceChanged(GL10 gl, int width, int height);

  public abstract void onDrawFrame(GL10 gl);

  public interface GL10 {}

  public interface EGLConfig {}

  public static final class GLES20 {
    static void glGenTextures(int count, int[] names, int offset) {
      // OpenGL ES makes a texture when an unused name is first bound.
      names[offset] = 9000 + context;
    }
  }

  public static final class SystemClock {
    static long nowMs;

    static long uptimeMillis() {
      return nowMs;
    }
  }

  public static final class SurfaceTexture {
    private final int texture;
    private final int madeIn = context;
    long timestampNs;
    boolean released;

    SurfaceTexture(int texture) {
      this.texture = texture;
    }

    void updateTexImage() {
      if (released || madeIn != context) {
        throw new IllegalStateException("Unable to update texture contents");
      }
      Surface.bindExternalTexture(texture);
    }

    void getTransformMatrix(float[] matrix) {
      float[] flip = {1, 0, 0, 0, 0, -1, 0, 0, 0, 0, 1, 0, 0, 1, 0, 1};
      System.arraycopy(flip, 0, matrix, 0, 16);
    }

    long getTimestamp() {
      return timestampNs;
    }

    void release() {
      released = true;
    }
  }

  public static final class Matrix {
    final AffineTransform transform = new AffineTransform();

    void postRotate(float degrees) {
      transform.preConcatenate(AffineTransform.getRotateInstance(Math.toRadians(degrees)));
    }

    void postScale(float x, float y) {
      transform.preConcatenate(AffineTransform.getScaleInstance(x, y));
    }
  }

  /** Holds only where its face's nose is, measured from the picture's centre. */
  public record Bitmap(int getWidth, int getHeight, Point2D nose) {
    static Bitmap createBitmap(
        Bitmap source, int x, int y, int width, int height, Matrix matrix, boolean filter) {
      Point2D size = matrix.transform.transform(new Point2D.Float(width, height), null);
      return new Bitmap(
          Math.abs((int) size.getX()),
          Math.abs((int) size.getY()),
          matrix.transform.transform(source.nose, null));
    }
  }

  public record MPImage(int getWidth, int getHeight, Point2D nose) {}

  public record BitmapImageBuilder(Bitmap bitmap) {
    MPImage build() {
      return new MPImage(bitmap.getWidth, bitmap.getHeight, bitmap.nose);
    }
  }

  public interface FaceLandmarker {
    void detectAsync(MPImage image, long timestampMs);
  }

  public record NormalizedLandmark(float x, float y, float z) {}

  public record FaceLandmarkerResult(List<List<NormalizedLandmark>> faceLandmarks, long timestampMs) {}

  public record FaceContour(List<PointF> getPoints) {}

  public record Face(List<FaceContour> getAllContours) {}

  public static final class PointF extends Point2D.Float {
    private static final long serialVersionUID = 1;

    PointF(float x, float y) {
      super(x, y);
    }
  }
}
