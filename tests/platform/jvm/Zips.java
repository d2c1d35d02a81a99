import static java.nio.charset.StandardCharsets.UTF_8;

import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import javax.imageio.ImageIO;

/** Makes small packs. */
final class Zips {
  private Zips() {}

  /** Returns a PNG file of one colour. */
  static byte[] plain(int widthPx, int heightPx, int rgb) throws IOException {
    BufferedImage image = new BufferedImage(widthPx, heightPx, BufferedImage.TYPE_INT_RGB);
    int[] pixels = new int[widthPx * heightPx];
    Arrays.fill(pixels, rgb);
    image.setRGB(0, 0, widthPx, heightPx, pixels, 0, widthPx);
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    ImageIO.write(image, "png", bytes);
    return bytes.toByteArray();
  }

  /** The config has single quotes. The folder "a" has one white frame of 3 by 2 pixels. */
  static byte[] of(String config) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
      zip.putNextEntry(new ZipEntry("p/config.json"));
      zip.write(config.replace('\'', '"').getBytes(UTF_8));
      zip.putNextEntry(new ZipEntry("p/pop.wav"));
      zip.write("RIFF".getBytes(UTF_8));
      zip.putNextEntry(new ZipEntry("p/a/a_000.png"));
      zip.write(plain(3, 2, 0xFFFFFF));
    }
    return bytes.toByteArray();
  }
}
