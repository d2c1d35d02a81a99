import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import facesticker.Event;
import java.awt.geom.Point2D;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.After;
import org.junit.Test;

/** Runs the recipes of docs/android.md, with a pack that puts a white square on the nose. */
public final class RecipeTest extends CameraScreen {
  private static final int WIDTH = 360;
  private static final int HEIGHT = 640;
  private static final long FRAME_NS = 33_000_000;
  private static final long HOUR_NS = 3_600_000_000_000L;

  /** Pairs of a point of MediaPipe's mesh and the landmark at its place: the eyes and the nose. */
  private static final int[] MESH = {
    168, 43, 6, 43, 197, 44, 195, 45, 5, 45, 240, 47, 460, 51, 2, 49, 33, 52, 133, 55, 362, 58, 263,
    61, 244, 78, 193, 78, 464, 79, 417, 79, 102, 82, 331, 83
  };

  /** Each of ML Kit's contours: its number of points, and the landmarks that it runs through. */
  private static final int[][] CONTOURS = {
    {36, 38, 42, 32, 28, 24, 20, 16, 12, 8, 4, 0, 33, 37},
    {5, 33, 35, 37},
    {5, 64, 67},
    {5, 42, 40, 38},
    {5, 71, 68},
    {16, 52, 72, 55, 73, 57},
    {16, 58, 75, 61, 76, 63},
    {11, 84, 87, 90},
    {9, 96, 98, 100},
    {9, 101, 103},
    {9, 91, 93, 95},
    {2, 43, 46},
    {3, 47, 49, 51},
    {1, 5},
    {1, 27}
  };

  private final List<float[]> points = DrawnFace.landmarks();
  private Surface surface = new Surface(WIDTH, HEIGHT);
  private SurfaceTexture camera;

  /** Starts the screen as GLSurfaceView would. */
  public RecipeTest() throws IOException {
    playInSlot(1, "{'dirname':'a','facePos':46,'startIndex':52,'endIndex':61,'ratio':0.1}");
    onSurfaceCreated(null, null);
    onSurfaceChanged(null, WIDTH, HEIGHT);
  }

  /** Closes everything, the context last. */
  @After
  public void close() {
    getOutput().close();
    getPlayer().close();
    getRenderer().close();
    surface.close();
  }

  @Override
  public void startCamera(SurfaceTexture texture) {
    camera = texture;
    onCameraSize(1280, 720, 90);
  }

  private void playInSlot(int slot, String node) throws IOException {
    play(slot, new ByteArrayInputStream(Zips.of("{'nodes':[" + node + "]}")));
  }

  private void drawAt(long timeNs) {
    camera.timestampNs = timeNs;
    onDrawFrame(null);
  }

  private void assertSquareAt(double x, double y) {
    ByteBuffer pixels = ByteBuffer.allocateDirect(WIDTH * HEIGHT * 4);
    getRenderer().readPixels(getOutput(), pixels);
    List<Integer> white = new ArrayList<>();
    for (int index = 0; index < WIDTH * HEIGHT; index++) {
      if (pixels.get(index * 4) < 0) {
        white.add(index);
      }
    }
    assertEquals(x, white.stream().mapToInt(i -> i % WIDTH).average().orElse(-1), 2);
    assertEquals(y, white.stream().mapToInt(i -> i / WIDTH).average().orElse(-1), 2);
  }

  /** The drawn face, moved to where the image has its nose. */
  private List<NormalizedLandmark> findMesh(MPImage image) {
    float noseX = 0.5f + (float) image.nose().getX() / image.getWidth();
    float noseY = 0.5f + (float) image.nose().getY() / image.getHeight();
    List<NormalizedLandmark> found =
        new ArrayList<>(Collections.nCopies(478, new NormalizedLandmark(noseX, noseY, 0)));
    for (int pair = 0; pair < MESH.length; pair += 2) {
      float[] point = points.get(MESH[pair + 1]);
      float x = noseX + (point[0] - points.get(46)[0]) / image.getWidth();
      float y = noseY + (point[1] - points.get(46)[1]) / image.getHeight();
      found.set(MESH[pair], new NormalizedLandmark(x, y, 0));
    }
    return found;
  }

  private Face findContours() {
    List<FaceContour> found = new ArrayList<>();
    for (int[] run : CONTOURS) {
      List<PointF> line = new ArrayList<>();
      for (int index = 0; index < run[0]; index++) {
        float along = 1 + index * (run.length - 2f) / Math.max(run[0] - 1, 1);
        float[] from = points.get(run[(int) along]);
        float[] to = points.get(run[(int) Math.ceil(along)]);
        float share = along % 1;
        line.add(
            new PointF(from[0] + share * (to[0] - from[0]), from[1] + share * (to[1] - from[1])));
      }
      found.add(new FaceContour(line));
    }
    return new Face(found);
  }

  @Test
  public void mediaPipeFollowsMovingFaceInTheMirrorOnItsOwnClock() {
    setFrontCamera(true);
    startCamera(camera);
    setLandmarker(
        (image, timeMs) ->
            onResult(new FaceLandmarkerResult(List.of(findMesh(image)), timeMs), image));
    drawAt(0);
    for (int frame = 0; frame < 30; frame++) {
      SystemClock.nowMs = frame * FRAME_NS / 1_000_000;
      // Turned upright, the nose is 40 pixels below the centre, and moves to its right.
      analyze(new Bitmap(HEIGHT, WIDTH, new Point2D.Float(40, -3 * frame)), 90);
      drawAt(HOUR_NS + frame * FRAME_NS);
    }
    assertSquareAt(WIDTH / 2 - 3 * 29, HEIGHT / 2 + 40);
  }

  @Test
  public void mlKitFiresSmileAndBrowRaise() {
    List<String> heard = new ArrayList<>();
    for (int frame = 0; frame < 10; frame++) {
      if (frame == 5) {
        points.get(84)[0] -= 15;
        points.get(90)[0] += 15;
        points.subList(33, 43).forEach(point -> point[1] -= 10);
      }
      onFaces(List.of(findContours(), new Face(List.of())), frame * FRAME_NS, 480, HEIGHT);
      drawAt(frame * FRAME_NS);
      for (Event event = new Event(); getPlayer().pollEvent(event); ) {
        if (event.getType() == Event.Type.TRIGGER_BEGAN && event.getSlot() == 0) {
          heard.add(event.getName());
        }
      }
    }
    assertEquals(List.of("faceFound", "smile", "browRaise"), heard);
  }

  @Test
  public void widerAnalysisPictureLinesUpAlsoAfterContextLoss() {
    useWiderPicture();
    points.forEach(point -> point[0] += 70);
    for (int resume = 0; resume < 2; resume++) {
      onFaces(List.of(findContours()), resume * FRAME_NS, 480, HEIGHT);
      drawAt(resume * FRAME_NS);
      assertSquareAt(points.get(46)[0] - 60, points.get(46)[1]);

      final SurfaceTexture old = camera;
      surface.close();
      surface = new Surface(WIDTH, HEIGHT);
      context++;
      onSurfaceCreated(null, null);
      assertTrue(old.released);
    }
  }

  @Test
  public void maskKeepsThePersonAndSliderTakesTheBackgroundOff() throws IOException {
    playInSlot(0, "{'type':'background','dirname':'a'}");
    setFrontCamera(true);
    startCamera(camera);
    // The mask is of the mirrored picture, and has the person in its left half.
    ByteBuffer floats = ByteBuffer.allocateDirect(64 * 4).order(ByteOrder.nativeOrder());
    for (int index = 0; index < 32; index++) {
      floats.putFloat(index * 4, 1);
    }
    onMask(floats, 64, 1);
    drawAt(FRAME_NS);
    assertSquareAt(WIDTH * 3 / 4, HEIGHT / 2);
    onSlider(0);
    for (int frame = 2; frame < 12; frame++) {
      drawAt(frame * FRAME_NS);
    }
    assertSquareAt(-1, -1);
  }
}
