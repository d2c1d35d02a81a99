import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertNull;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import facesticker.Event;
import facesticker.FileSource;
import facesticker.NodeInfo;
import facesticker.Pack;
import facesticker.Player;
import facesticker.PropertyInfo;
import facesticker.StickerException;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import javax.imageio.ImageIO;
import org.junit.Test;

/** Opening packs, and asking them. */
public final class PackTest extends App {
  @Test
  public void zipFromStreamGivesNameIconSoundAndEvents() throws IOException {
    String config =
        "{'name':'" + NAME + "','icon':'a/a_000.png','nodes':[{" + NOSE
            + ",'trigger':'tap','sound':'pop.wav','soundLoop':1}]}";
    try (Pack pack = Pack.open(new ByteArrayInputStream(Zips.of(config)))) {
      assertEquals(NAME, pack.getName());
      assertEquals(1, pack.getNodeCount());
      assertEquals(3, ImageIO.read(new ByteArrayInputStream(pack.getIcon())).getWidth());
      assertArrayEquals("RIFF".getBytes(UTF_8), pack.sound(0));
      assertEquals("pop.wav", pack.soundName(0));
      assertTrue(pack.soundLoops(0));
      assertNull(pack.sound(1));
      player.setPack(pack);
    }
    showFaces(0, 1);
    assertEquals(Player.NodeStatus.NOT_TRIGGERED, player.nodeStatus(0));
    player.fire("tap", 7);
    showFaces(1000, 1);
    List<String> heard = new ArrayList<>();
    for (Event event = new Event(); player.pollEvent(event); ) {
      heard.add(event.getType() + " " + event.getName() + " " + event.getFaceId());
    }
    assertEquals(
        List.of(
            "TRIGGER_BEGAN faceFound 7",
            "PACK_STARTED " + NAME + " 0",
            "TRIGGER_BEGAN tap 7",
            "SOUND_START pop.wav 7"),
        heard);
  }

  @Test
  public void listsNodesPropertiesNeedsAndProblems() throws IOException {
    List<String> heard = new ArrayList<>();
    Pack.Options options = new Pack.Options();
    options.problems = (severity, message) -> heard.add(severity + " " + message);
    String keys = ",'name':'" + NAME + "','trigger':'smile','behind':'hands','opactiy':1";
    try (Pack pack = Pack.open(Zips.of("{'nodes':[{" + NOSE + keys + "}]}"), options)) {
      assertTrue(heard.toString(), heard.get(0).matches("WARNING .*opactiy.*"));
      assertEquals(List.of("smile"), pack.needs(Pack.Need.TRIGGER));
      assertEquals(List.of("hands"), pack.needs(Pack.Need.MASK));
      NodeInfo node = pack.getNodes().get(0);
      assertEquals(List.of(NAME, "2dAnim", "smile"), List.of(node.name, node.kind, node.trigger));
      assertTrue(node.onFace);
      Map<String, PropertyInfo> byKey = new HashMap<>();
      node.properties.forEach(property -> byKey.put(property.key, property));
      assertArrayEquals(new float[] {0.5f}, byKey.get("ratio").getValues(), 0);
      assertEquals(PropertyInfo.Type.COLOR, byKey.get("tint").getType());
      assertEquals(1, byKey.get("opacity").max, 0);
    }
    heard.clear();
    byte[] wrong = Zips.of("{'nodes':[{" + NOSE + ",'offsetX':'x','offsetY':'y'}]}");
    assertRefused("offsetX", () -> Pack.open(wrong, options));
    assertTrue(heard.toString(), heard.get(1).matches("ERROR .*offsetY.*"));
  }

  private static FileSource sourceOf(Map<String, byte[]> files, Set<Thread> readers) {
    return new FileSource() {
      @Override
      public Map<String, Long> list() {
        Map<String, Long> sizes = new HashMap<>();
        files.forEach((path, bytes) -> sizes.put(path, (long) bytes.length));
        return sizes;
      }

      @Override
      public InputStream open(String path) throws IOException {
        readers.add(Thread.currentThread());
        if (files.get(path).length == 1) {
          throw new IOException("no card");
        }
        return new ByteArrayInputStream(files.get(path));
      }
    };
  }

  @Test(timeout = 60_000)
  public void streamsTheAppsFilesOnItsOwnThread() throws Exception {
    Map<String, byte[]> files = new HashMap<>();
    String config = "{'nodes':[{" + NOSE.replace("'a'", "'🐱'") + ",'number':40}]}";
    files.put("config.json", config.replace('\'', '"').getBytes(UTF_8));
    for (int frame = 0; frame < 40; frame++) {
      files.put("🐱/" + frame + ".png", Zips.plain(256, 256, frame));
    }
    Set<Thread> readers = ConcurrentHashMap.newKeySet();
    Pack.Options options = new Pack.Options();
    options.memoryBudgetBytes = 6 << 20;
    try (Pack pack = Pack.open(sourceOf(files, readers), options)) {
      assertEquals(1, pack.getInfo().streamedNodeCount);
      player.setPack(pack);
    }
    player.setBlocking(false);
    readers.clear();
    for (long timeUs = 0; player.getUsage().framesShown < 5 || readers.isEmpty(); timeUs += 9000) {
      showFaces(timeUs, 1);
      Thread.sleep(1);
    }
    assertFalse(readers.contains(Thread.currentThread()));
    player.close();

    files.put("config.json", new byte[1]);
    FileSource failing = sourceOf(files, readers);
    Throwable cause = assertThrows(StickerException.class, () -> Pack.open(failing)).getCause();
    assertEquals("no card", cause.getMessage());
  }

  @Test
  public void failuresAreExceptionsWithOurMessages() {
    StickerException missing = assertThrows(StickerException.class, () -> play(new File(NAME)));
    assertEquals(StickerException.Kind.FILE, missing.getKind());
    assertTrue(missing.getMessage(), missing.getMessage().contains(NAME));
    assertTrue(
        assertThrows(StickerException.class, () -> player.setEmotion(null, "glee", 1))
            .getMessage()
            .contains("happiness"));
    tracking.begin(0, WIDTH, HEIGHT, 0, false);
    tracking.addFace();
    addPoints(0, 68);
    assertThrows(StickerException.class, () -> player.submit(tracking));
    assertThrows(StickerException.class, () -> player.buildPhoto(output, tracking));
    player.close();
    assertThrows(IllegalStateException.class, () -> player.update(0));
  }

  @Test
  public void listenerCancelsOrThrowsThroughTheLoad() {
    Pack.Options options = new Pack.Options();
    options.progress = fraction -> fraction < 0.5f;
    assertEquals(
        StickerException.Kind.CANCELLED,
        assertThrows(StickerException.class, () -> Pack.open(CAT, options)).getKind());
    options.progress =
        fraction -> {
          throw new ArithmeticException();
        };
    assertThrows(ArithmeticException.class, () -> Pack.open(CAT, options));
    options.progress = null;
    options.problems =
        (severity, message) -> {
          throw new ArithmeticException();
        };
    assertThrows(ArithmeticException.class, () -> Pack.open(new byte[3], options));
  }
}
