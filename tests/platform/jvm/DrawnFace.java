import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The face of assets/face.png. */
final class DrawnFace {
  private DrawnFace() {}

  /** Reads its 106 landmarks, in a picture of 480 by 640 pixels. */
  static List<float[]> landmarks() {
    List<float[]> points = new ArrayList<>();
    Matcher point = Pattern.compile("\\[([0-9.]+), ?([0-9.]+)]").matcher(readTrack());
    while (point.find()) {
      points.add(new float[] {Float.parseFloat(point.group(1)), Float.parseFloat(point.group(2))});
    }
    return points;
  }

  private static String readTrack() {
    try {
      return Files.readString(Path.of("assets/face.json"));
    } catch (IOException problem) {
      throw new UncheckedIOException(problem);
    }
  }
}
