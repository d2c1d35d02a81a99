import facesticker.CameraFrame
import facesticker.CameraMask
import facesticker.Output
import facesticker.Pack
import facesticker.Player
import facesticker.Property
import facesticker.Renderer
import facesticker.Tracking
import java.io.InputStream
import java.nio.ByteBuffer

/** The Kotlin of docs/android.md. tests/docs/check.sh makes sure that the page quotes this file. */
abstract class CameraScreen : Phone() {
    var frontCamera = false
    lateinit var landmarker: FaceLandmarker

    abstract fun startCamera(texture: SurfaceTexture)

    val player = Player()
    val smoothness = Property(0, 0, "strength").eased(200_000)

    fun play(slot: Int, zip: InputStream) = Pack.open(zip).use { player.setSlot(slot, it) }

    fun onSlider(value: Float) = player.setProperty(smoothness, value)

    val mesh = Tracking(Tracking.Layout.MEDIAPIPE478, true) // Points run from 0 to 1.

    fun analyze(frame: Bitmap, rotationDegrees: Int) {
        val timeMs = SystemClock.uptimeMillis()
        val turn = Matrix()
        turn.postRotate(rotationDegrees.toFloat())
        turn.postScale(if (frontCamera) -1f else 1f, 1f)
        val upright = Bitmap.createBitmap(frame, 0, 0, frame.width, frame.height, turn, true)
        landmarker.detectAsync(BitmapImageBuilder(upright).build(), timeMs)
    }

    fun onResult(result: FaceLandmarkerResult, image: MPImage) {
        mesh.begin(result.timestampMs() * 1000, image.width, image.height, 0, frontCamera)
        for (face in result.faceLandmarks()) {
            mesh.addFace()
            for (point in face) mesh.addPoint(point.x(), point.y(), point.z())
        }
        player.submit(mesh)
    }

    val contours = Tracking(Tracking.Layout.MLKIT133, false)

    fun onFaces(faces: List<Face>, timestampNs: Long, uprightWidth: Int, uprightHeight: Int) {
        contours.begin(timestampNs / 1000, uprightWidth, uprightHeight, 0, false)
        for (face in faces) {
            contours.addFace()
            for (contour in face.allContours) {
                for (point in contour.points) contours.addPoint(point.x, point.y)
            }
        }
        player.submit(contours)
    }

    fun useWiderPicture() {
        // Upright, the analysis sees 3:4 and the preview shows 9:16 of the same height.
        contours.setCrop(-1f / 6, 0f, 4f / 3, 1f)
    }

    val output = Output(1, 1)
    val frame = CameraFrame(CameraFrame.Format.TEXTURE_EXTERNAL)
    lateinit var surfaceTexture: SurfaceTexture
    lateinit var renderer: Renderer

    override fun onSurfaceCreated(gl: GL10?, config: EGLConfig?) {
        if (::renderer.isInitialized) {
            // The old context is gone, and the camera's texture with it. The packs stay open.
            renderer.forgetContext()
            surfaceTexture.release()
        } else {
            renderer = Renderer()
            frame.textureMatrix = FloatArray(16)
        }
        GLES20.glGenTextures(1, frame.textures, 0)
        surfaceTexture = SurfaceTexture(frame.textures[0])
        startCamera(surfaceTexture)
    }

    fun onCameraSize(width: Int, height: Int, rotationDegrees: Int) {
        frame.widthPx = width
        frame.heightPx = height
        frame.mirrored = frontCamera
        output.pictureWidthPx = if (rotationDegrees % 180 == 0) width else height
        output.pictureHeightPx = if (rotationDegrees % 180 == 0) height else width
        output.mirrored = frontCamera
    }

    override fun onSurfaceChanged(gl: GL10?, width: Int, height: Int) {
        output.widthPx = width
        output.heightPx = height
    }

    override fun onDrawFrame(gl: GL10?) {
        surfaceTexture.updateTexImage()
        surfaceTexture.getTransformMatrix(frame.textureMatrix)
        player.update(surfaceTexture.timestamp / 1000)
        player.build(output)
        renderer.drawCamera(output, frame)
        renderer.draw(output)
    }

    val person = CameraMask("person", CameraMask.Format.FLOATS)

    fun onMask(floats: ByteBuffer, width: Int, height: Int) {
        person.widthPx = width
        person.heightPx = height
        person.mirrored = frontCamera
        person.plane.set(floats, 0, 0)
        if (frame.masks.isEmpty()) frame.masks.add(person)
    }
}
