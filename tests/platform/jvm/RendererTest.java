import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import com.sun.management.ThreadMXBean;
import facesticker.CameraFrame;
import facesticker.CameraMask;
import facesticker.Event;
import facesticker.FaceState;
import facesticker.Output;
import facesticker.Pack;
import facesticker.Player;
import facesticker.Property;
import facesticker.Renderer;
import java.awt.image.BufferedImage;
import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import javax.imageio.ImageIO;
import org.junit.Test;

/** Camera frames in, and pictures out. */
public final class RendererTest extends App {
  @Test
  public void drawsBeautyUnderModelAsTheToolDoesAlsoInNewContext() throws IOException {
    BufferedImage face = ImageIO.read(new File("assets/face.png"));
    BufferedImage expected = ImageIO.read(new File(System.getProperty("expected")));
    ByteBuffer camera = ByteBuffer.allocateDirect(pixels.capacity());
    for (int index = 0; index < WIDTH * HEIGHT; index++) {
      camera.putInt(index * 4, face.getRGB(index % WIDTH, index / WIDTH) << 8 | 255);
    }
    play(new File("assets/packs/beauty"));
    try (Pack glasses = Pack.open(new File("assets/packs/sunglasses"))) {
      player.setSlot(1, glasses);
    }
    showFaces(0, 1);
    for (int context = 0; context < 2; context++) {
      renderer.drawRgba(output, WIDTH, HEIGHT, 0, camera, WIDTH * 4);
      renderer.draw(output);
      renderer.readPixels(output, pixels);
      for (int index = 0; index < WIDTH * HEIGHT; index++) {
        int x = index % WIDTH;
        assertColor(expected.getRGB(x, index / WIDTH) << 8 | 255, x, index / WIDTH);
      }
      surface.close();
      renderer.forgetContext();
      surface = new Surface(WIDTH, HEIGHT);
    }
  }

  @Test
  public void drawsInterleavedChromaAndTexturesBetweenBars() {
    output.fit = Output.Fit.INSIDE;
    output.pictureWidthPx = 4;
    output.pictureHeightPx = 4;
    player.build(output);
    // Pure red in full-range BT.601 is Y 76, Cb 85, Cr 255.
    ByteBuffer luma = ByteBuffer.allocateDirect(16);
    ByteBuffer chroma = ByteBuffer.allocateDirect(8);
    luma.asLongBuffer().put(0x4C4C4C4C4C4C4C4CL).put(0x4C4C4C4C4C4C4C4CL);
    chroma.putLong(0, 0xFF55FF55FF55FF55L);
    renderer.drawYuv(output, 4, 4, 90, luma, 4, chroma.duplicate().position(1), chroma, 4, 2);
    renderer.readPixels(output, pixels);
    assertColor(0xFF0000FF, 240, 320);
    assertColor(0x000000FF, 240, 10);
    assertThrows(
        IllegalArgumentException.class,
        () -> renderer.drawYuv(output, 4, 6, 0, luma, 4, chroma, chroma, 4, 2));

    renderer.drawTexture(output, surface.makeTexture(0x00FF00FF), null, 0, false);
    renderer.readPixels(output, pixels);
    assertColor(0x00FF00FF, 240, 320);
  }

  @Test
  public void squareTextureIsNotStretchedOnceItsSizeIsGiven() {
    output.fit = Output.Fit.INSIDE;
    player.build(output);
    renderer.setTextureSize(1, 1);
    renderer.drawTexture(output, surface.makeTexture(0x00FF00FF), null, 0, false);
    renderer.readPixels(output, pixels);
    assertColor(0x00FF00FF, 240, 90);
    assertColor(0x000000FF, 240, 70);
  }

  @Test
  public void videoRangeBt709GoesInAndComesOut() {
    // In video-range BT.709, pure red is Y 63, Cb 102, Cr 240.
    CameraFrame frame = new CameraFrame(CameraFrame.Format.NV21);
    frame.widthPx = 2;
    frame.heightPx = 2;
    frame.colorMatrix = CameraFrame.ColorMatrix.BT709;
    frame.videoRange = true;
    frame.plane(0).set(ByteBuffer.allocateDirect(4).putInt(0, 0x3F3F3F3F), 0, 0);
    frame.plane(1).set(ByteBuffer.allocateDirect(2).putShort(0, (short) 0xF066), 0, 0);
    player.build(output);
    renderer.drawCamera(output, frame);
    renderer.readPixels(output, pixels);
    assertColor(0xFF0000FF, 240, 320);

    frame.format = CameraFrame.Format.I420;
    int[] starts = {0, WIDTH * HEIGHT, WIDTH * HEIGHT * 2};
    for (int plane = 0; plane < 3; plane++) {
      frame.plane(plane).set(pixels.duplicate().position(starts[plane]), 0, 0);
    }
    renderer.readVideoFrame(output, frame);
    int[] expected = {63, 102, 240};
    for (int plane = 0; plane < 3; plane++) {
      assertEquals(expected[plane], pixels.get(starts[plane] + 99) & 255, 1);
    }
    frame.plane(2).set(ByteBuffer.allocateDirect(9), 0, 0);
    assertRefused("planes[2]", () -> renderer.readVideoFrame(output, frame));
    frame.plane(2).set(pixels.asReadOnlyBuffer(), 0, 0);
    assertThrows(IllegalArgumentException.class, () -> renderer.readVideoFrame(output, frame));
  }

  @Test
  public void masksDecideWhatShowsAndStatusesSayWhatIsMissing() throws IOException {
    playNode(0, "'type':'background','dirname':'a'");
    showFaces(0, 1);
    CameraFrame frame = new CameraFrame(CameraFrame.Format.TEXTURE_2D);
    frame.textures[0] = surface.makeTexture(0x00FF00FF);
    assertEquals(Player.NodeStatus.NO_MASK, player.nodeStatus(output, frame, 0, 0));

    for (int other = 0; other < 15; other++) {
      frame.masks.add(new CameraMask("person".repeat(other + 2), CameraMask.Format.TEXTURE));
    }
    CameraMask person = new CameraMask("person", CameraMask.Format.BYTES);
    frame.masks.add(person);
    assertEquals(Player.NodeStatus.DRAWN, player.nodeStatus(output, frame, 0, 0));
    person.widthPx = 8;
    person.heightPx = 1;
    person.rotationDegrees = 90;
    person.plane.set(ByteBuffer.allocateDirect(8).putInt(0, -1), 0, 0);
    renderer.drawCamera(output, frame);
    renderer.readPixels(output, pixels);
    assertColor(0x00FF00FF, 240, 40);
    assertColor(0xFFFFFFFF, 240, 600);

    person.heightPx = 2;
    assertThrows(IllegalArgumentException.class, () -> renderer.drawCamera(output, frame));
    output.noPasses = true;
    assertEquals(Player.NodeStatus.NO_PASSES, player.nodeStatus(output, null, 0, 0));
  }

  @Test
  public void rendererThatSkipsRestoringDrawsAndCounts() throws IOException {
    playNode(0, NOSE);
    showFaces(0, 1);
    try (Renderer skipping = new Renderer(true)) {
      skipping.setFramebuffer(-1);
      skipping.draw(output);
      Renderer.Stats stats = skipping.getStats();
      assertEquals(1, stats.drawCalls);
      assertTrue(stats.glObjects > 0 && stats.uploadedBytes >= 3 * 2 * 4);
    }
  }

  @Test
  public void framesMakeNoGarbage() {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    Event event = new Event();
    play(CAT);
    FaceState face = new FaceState();
    Property opacity = new Property(0, 0, "opacity");
    CameraFrame camera = new CameraFrame(CameraFrame.Format.TEXTURE_2D);
    camera.textures[0] = surface.makeTexture(0);
    camera.masks.add(new CameraMask("hair", CameraMask.Format.TEXTURE));
    long quietFrames = 0;
    for (int frame = 0; frame < 50; frame++) {
      final long before = threads.getCurrentThreadAllocatedBytes();
      showFaces(frame * 33_000L, 8);
      player.setProperty(opacity, 0.5f);
      player.getFace(0, face);
      output.getPlacement(0, placement);
      renderer.drawCamera(output, camera);
      renderer.draw(output);
      player.pollEvent(event);
      quietFrames += threads.getCurrentThreadAllocatedBytes() == before ? 1 : 0;
    }
    // The first frames load classes and grow the buffer, and the JIT may interrupt another.
    assertTrue(quietFrames + " of 50", quietFrames >= 45);
    assertEquals(Player.NodeStatus.DRAWN, player.nodeStatus(0));
    assertTrue(player.getMemoryBytes() > 0);
  }
}
