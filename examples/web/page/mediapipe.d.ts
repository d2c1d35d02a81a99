// MediaPipe's solutions are classic scripts, which define these globals.
declare const FaceMesh: typeof import('@mediapipe/face_mesh').FaceMesh;
declare const SelfieSegmentation:
  typeof import('@mediapipe/selfie_segmentation').SelfieSegmentation;
