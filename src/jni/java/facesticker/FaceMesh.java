package facesticker;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.nio.ShortBuffer;

/** Triangles that all faces share, in direct, read-only buffers. */
public final class FaceMesh {
  /** The u and v of each vertex, 0 to 1 from the top-left of a square picture. */
  public final FloatBuffer uvs;
  /** Three for each triangle. */
  public final ShortBuffer indices;
  /** The skin comes first. Any triangles after it close the eyes and the mouth. */
  public final int skinTriangleCount;

  private FaceMesh(ByteBuffer uvs, ByteBuffer indices, int skinTriangleCount) {
    this.uvs = uvs.asReadOnlyBuffer().order(ByteOrder.nativeOrder()).asFloatBuffer();
    this.indices = indices.asReadOnlyBuffer().order(ByteOrder.nativeOrder()).asShortBuffer();
    this.skinTriangleCount = skinTriangleCount;
  }

  /** That of a FaceSurface; null in a build without FSK_WITH_SURFACE. */
  public static FaceMesh surfaceTopology() {
    return Native.surfaceTopology();
  }

  /** The flat face that masks are painted on. Its first 106 vertices are the landmarks. */
  public static FaceMesh maskTemplate() {
    return Native.maskTemplate();
  }
}
