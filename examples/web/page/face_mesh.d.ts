// Face Mesh is a classic script, which index.html loads and which defines a global.
declare const FaceMesh: typeof import('@mediapipe/face_mesh').FaceMesh;
