// Places the vessel's plates in the builder. PixiJS supplies the matrices.
attribute vec2 aPosition;
attribute vec4 aColour; // premultiplied by its alpha

uniform mat3 uProjectionMatrix;
uniform mat3 uWorldTransformMatrix;
uniform mat3 uTransformMatrix;

varying vec4 vColour;

void main() {
  vec3 place = uProjectionMatrix * uWorldTransformMatrix * uTransformMatrix * vec3(aPosition, 1.0);
  vColour = aColour;
  gl_Position = vec4(place.xy, 0.0, 1.0);
}
