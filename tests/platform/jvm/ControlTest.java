import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import facesticker.Event;
import facesticker.Picture;
import facesticker.Player;
import facesticker.Property;
import facesticker.Snapshot;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.Test;

/** Slots, properties, clocks and photos. */
public final class ControlTest extends App {
  @Test
  public void slotsKeepToTheirFacesAndTriggers() throws IOException {
    playNode(2, NOSE + ",'trigger':'tap'");
    playNode(5, NOSE + ",'trigger':'tap'");
    player.setSlotFace(5, 8L);
    showFaces(0, 2);
    player.fireInSlot(5, "tap");
    showFaces(1000, 2);
    assertEquals(Player.NodeStatus.NOT_TRIGGERED, player.nodeStatus(2, 0));
    assertTrue(output.hitTest(points.get(46)[0], points.get(46)[1], placement));
    assertEquals(List.of(5, 8L), List.of(placement.slot, placement.faceId));
    assertFalse(output.hitTest(5, 5, placement));
    assertFalse(output.getPlacement(1, placement));
    Event event = new Event();
    while (player.pollEvent(event)) {
      assertEquals(event.getName().equals("tap"), event.getTimeUs() == 1000);
    }
    assertEquals(5, event.getSlot());
    assertRefused("8", () -> player.setSlot(Player.SLOT_COUNT, null));
  }

  @Test
  public void propertiesAndPicturesChangeTheSticker() throws IOException {
    String name = NAME.repeat(12);
    playNode(1, NOSE + ",'name':'" + name + "'");
    Property tint = new Property(1, name, "tint");
    player.setProperty(tint, 1, 0, 0);
    player.setProperty(tint.onFace(7), 0, 1, 1);
    showFaces(0, 1);
    assertColorOnNose(0x00FFFFFF);

    ByteBuffer yellow = ByteBuffer.allocateDirect(8).putInt(4, 0xFFFF00FF).position(4);
    player.setPicture(new Property(1, 0, "picture"), new Picture(yellow, 1, 1));
    showFaces(1000, 1);
    assertColorOnNose(0x00FF00FF);
    assertThrows(
        IllegalArgumentException.class, () -> player.setPicture(tint, new Picture(yellow, 2, 1)));

    player.clearProperty(new Property(1, 0, null));
    player.setProperty(new Property(1, 0, "visible").eased(100_000), false);
    showFaces(2000, 1);
    assertEquals(Player.NodeStatus.DRAWN, player.nodeStatus(1, 0));
    showFaces(200_000, 1);
    assertEquals(Player.NodeStatus.HIDDEN, player.nodeStatus(1, 0));
    assertRefused("opacity", () -> player.setProperty(new Property(1, 0, "size"), 1));
  }

  @Test
  public void pausedSlotStaysWhereItWasSought() {
    play(CAT);
    showFaces(0, 1);
    player.setPaused(Player.ALL_SLOTS, true);
    player.seek(0, 450_000);
    showFaces(100_000, 1);
    showFaces(200_000, 1);
    assertEquals(450_000, player.positionUs(0));
  }

  @Test
  public void seedFixesThePickersResult() {
    List<Integer> picks = new ArrayList<>();
    for (int run = 0; run < 12; run++) {
      player.setSeed(run % 6);
      play(new File("assets/packs/picker"));
      for (int step = 0; step < 30; step++) {
        showFaces((run * 30 + step) * 100_000L, 1);
        for (Event event = new Event(); player.pollEvent(event); ) {
          if (event.getType() == Event.Type.PICKED && event.getNode() == 0) {
            picks.add(event.getResult());
          }
        }
      }
    }
    assertEquals(picks.subList(0, 6), picks.subList(6, 12));
    assertTrue(picks.toString(), Set.copyOf(picks).size() > 1);
  }

  @Test
  public void snapshotOutlivesItsPlayerAndStillHasItsFadeComplete() throws IOException {
    playNode(0, NOSE + ",'trigger':'faceFound','triggerMode':'hold','fadeIn':1000");
    showFaces(0, 1);
    showFaces(100_000, 1);
    player.buildStill(output, tracking);
    assertTrue(output.getPlacement(0, placement));
    assertEquals(1, placement.opacity, 0);
    try (Snapshot snapshot = player.takeSnapshot()) {
      player.close();
      snapshot.build(output, tracking);
    }
    assertTrue(output.getPlacement(0, placement));
    assertEquals(0.1, placement.opacity, 0.01);
    float eyes = points.get(61)[0] - points.get(52)[0];
    assertEquals(eyes / 2, placement.cornersPx[2] - placement.cornersPx[0], 1);
  }
}
