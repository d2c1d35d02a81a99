import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import facesticker.Event;
import facesticker.FaceGeometry;
import facesticker.FaceMesh;
import facesticker.FaceState;
import facesticker.FaceSurface;
import facesticker.Player;
import facesticker.Tracking;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.junit.Test;

/** Landmarks in, and faces out. */
public final class FacesTest extends App {
  private final FaceState face = new FaceState();
  private final FaceGeometry geometry = new FaceGeometry();

  private void assertLandmarkIsInPlace(int landmark) {
    player.getFaceGeometry(output, 0, geometry);
    assertEquals(points.get(landmark)[0], geometry.landmarksPx[2 * landmark], 0.1);
    assertEquals(points.get(landmark)[1], geometry.landmarksPx[2 * landmark + 1], 0.1);
  }

  @Test
  public void contoursAndShapesReachTheLibrary() {
    Tracking contours = new Tracking(Tracking.Layout.CONTOURS, true);
    contours.begin(0, WIDTH, HEIGHT, 0, false);
    contours.addFace();
    for (int landmark : new int[] {74, 77, 46}) {
      contours.addContour(landmark == 46 ? Tracking.Feature.NOSE_RIDGE : Tracking.Feature.EYE);
      contours.addPoint(points.get(landmark)[0] / WIDTH, points.get(landmark)[1] / HEIGHT);
    }
    float[] scores = new float[52];
    scores[25] = 1; // jawOpen
    contours.addShapes(scores);
    player.submit(contours);
    player.update(0);
    List<String> heard = new ArrayList<>();
    for (Event event = new Event(); player.pollEvent(event); ) {
      heard.add(event.getName());
    }
    assertEquals(List.of("mouthOpen", "faceFound"), heard);
  }

  @Test
  public void cropMovesTheFaceIntoTheWholePicture() {
    play(CAT);
    player.setSmoothing(false);
    final ByteBuffer whole = ByteBuffer.allocateDirect(pixels.capacity());
    showFaces(0, 1);
    drawOnBlack(whole);
    for (float[] point : points) {
      point[0] -= WIDTH / 8;
      point[1] -= HEIGHT / 4;
    }
    tracking.setCrop(0.125f, 0.25f, 0.75f, 0.625f);
    tracking.begin(0, WIDTH * 3 / 4, HEIGHT * 5 / 8, 0, false);
    tracking.addFace(7);
    addPoints(0, 106);
    player.buildPhoto(output, tracking);
    drawOnBlack(pixels);
    assertEquals(Player.NodeStatus.DRAWN, player.nodeStatus(0));
    for (int index = 0; index < WIDTH * HEIGHT; index++) {
      assertColor(whole.getInt(index * 4), index % WIDTH, index / WIDTH);
    }
  }

  @Test
  public void tableWithBoxAndUpwardAxisGivesTheSameFace() {
    Tracking reversed = new Tracking(Tracking.Layout.TABLE, false);
    reversed.setUpwards(true);
    reversed.begin(0, WIDTH, HEIGHT, 0, false);
    reversed.addFace();
    reversed.addBox(40, 60, 400, 500);
    for (int landmark = 105; landmark >= 0; landmark--) {
      reversed.addTerm(landmark, 105 - landmark, 0.25f);
      reversed.addTerm(landmark, 105 - landmark, 0.75f);
      float[] point = points.get(landmark);
      reversed.addPoint((point[0] - 40) / 400, (HEIGHT - point[1] - 60) / 500);
    }
    player.submit(reversed);
    player.update(0);
    assertLandmarkIsInPlace(3);
    assertLandmarkIsInPlace(105);
    assertThrows(IllegalArgumentException.class, () -> reversed.addTerm(65536, 0, 1));
  }

  @Test
  public void anglesAndShapesComeBackAsTheFacesState() {
    tracking.setShapeOrder(Tracking.ShapeOrder.ARKIT);
    tracking.begin(0, WIDTH, HEIGHT, 0, false);
    tracking.addFace(1L << 40);
    tracking.addAngles(0.3f, -0.2f, 0.1f);
    addPoints(0, 106);
    float[] scores = new float[52];
    scores[24] = 1; // jawOpen
    tracking.addShapes(scores);
    player.submit(tracking);
    player.update(0);
    assertTrue(player.getFace(0, face));
    assertFalse(player.getFace(1, face));
    assertEquals(1L << 40, face.id);
    assertArrayEquals(
        new float[] {0.3f, -0.2f, 0.1f}, new float[] {face.yaw, face.pitch, face.roll}, 0.001f);
    assertTrue(face.hasSignal(FaceState.Signal.MOUTH_OPEN));
    assertEquals(1, face.signal(FaceState.Signal.MOUTH_OPEN), 0.01);
    assertEquals(0, face.signal(FaceState.Signal.SMILE), 0.01);

    player.setFaceTimeout(100_000);
    player.update(200_000);
    assertFalse(player.getFace(0, face));
  }

  @Test
  public void surfaceHasItsNoseOnTheLandmark() {
    FaceSurface found = new FaceSurface();
    showFaces(0, 1);
    assertRefused("surfaces", () -> player.getFaceSurface(0, found));
    player.setFaceSurfaces(true);
    showFaces(1000, 1);
    player.getFaceSurface(0, found);
    assertEquals(points.get(46)[0], found.positionsPx[3 * 4], 3);
    assertEquals(points.get(46)[1], found.positionsPx[3 * 4 + 1], 8);
    assertEquals(WIDTH, found.widthPx);
    // MediaPipe's canonical face has 898 triangles.
    assertEquals(898 * 3, FaceMesh.surfaceTopology().indices.limit());
    assertEquals(0.5, FaceMesh.surfaceTopology().uvs.get(2 * 4), 0.001);
    assertEquals(0.5, FaceMesh.maskTemplate().uvs.get(2 * 46), 0.001);
  }
}
