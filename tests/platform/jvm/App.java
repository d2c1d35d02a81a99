import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import facesticker.Output;
import facesticker.Pack;
import facesticker.Placement;
import facesticker.Player;
import facesticker.Renderer;
import facesticker.StickerException;
import facesticker.Tracking;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import org.junit.After;

/** A blocking player and a renderer, with the drawn face before the camera. */
public abstract class App {
  static final int WIDTH = 480;
  static final int HEIGHT = 640;
  static final File CAT = new File("assets/packs/cat");
  static final String NAME = "白小猫 🐱";
  /** The keys of a white sticker on the nose, half as wide as the eyes are apart. */
  static final String NOSE = "'dirname':'a','facePos':46,'startIndex':52,'endIndex':61,'ratio':0.5";

  Surface surface = new Surface(WIDTH, HEIGHT);
  final Player player = new Player();
  final Renderer renderer = new Renderer();
  final Output output = new Output(WIDTH, HEIGHT);
  final Tracking tracking = new Tracking(Tracking.Layout.FACEPP106, false);
  final ByteBuffer pixels = ByteBuffer.allocateDirect(WIDTH * HEIGHT * 4);
  final List<float[]> points = DrawnFace.landmarks();
  final Placement placement = new Placement();

  App() {
    player.setBlocking(true);
  }

  /** Closes everything, the context last. */
  @After
  public void close() {
    output.close();
    player.close();
    renderer.close();
    surface.close();
  }

  void addPoints(int first, int end) {
    for (int index = first; index < end; index++) {
      tracking.addPoint(points.get(index)[0], points.get(index)[1]);
    }
  }

  void showFaces(long timeUs, int count) {
    tracking.begin(timeUs, WIDTH, HEIGHT, 0, false);
    for (int face = 0; face < count; face++) {
      tracking.addFace(7 + face);
      addPoints(0, 106);
    }
    player.submit(tracking);
    player.update(timeUs);
    player.build(output);
  }

  void play(File path) {
    try (Pack pack = Pack.open(path)) {
      player.setPack(pack);
    }
  }

  void drawOnBlack(ByteBuffer result) {
    ByteBuffer black = ByteBuffer.allocateDirect(pixels.capacity());
    renderer.drawRgba(output, WIDTH, HEIGHT, 0, black, WIDTH * 4);
    renderer.draw(output);
    renderer.readPixels(output, result);
  }

  void assertColor(int expected, int x, int y) {
    int actual = pixels.getInt((y * WIDTH + x) * 4);
    for (int shift = 0; shift < 32; shift += 8) {
      assertEquals(expected >> shift & 255, actual >> shift & 255, 2);
    }
  }

  void playNode(int slot, String keys) throws IOException {
    try (Pack pack = Pack.open(Zips.of("{'nodes':[{" + keys + "}]}"))) {
      player.setSlot(slot, pack);
    }
  }

  void assertColorOnNose(int expected) {
    drawOnBlack(pixels);
    assertColor(expected, (int) points.get(46)[0], (int) points.get(46)[1]);
  }

  static void assertRefused(String words, Runnable call) {
    String message = assertThrows(StickerException.class, call::run).getMessage();
    assertTrue(message, message.contains(words));
  }
}
