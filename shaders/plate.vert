// Plates of the replica builder. The matrices are PixiJS's.
attribute vec2 aPosition;
attribute vec4 aColour; // premultiplied

uniform mat3 uProjectionMatrix;
uniform mat3 uWorldTransformMatrix;
uniform mat3 uTransformMatrix;

varying vec4 vColour;

void main() {
  vec3 place = uProjectionMatrix * uWorldTransformMatrix * uTransformMatrix * vec3(aPosition, 1.0);
  vColour = aColour;
  gl_Position = vec4(place.xy, 0.0, 1.0);
}
