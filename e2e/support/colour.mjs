// Contrast, and the distance between colours as people with colour blindness see them. A colour is "rgb(r, g, b)".

const linear = (colour) => colour.match(/[\d.]+/g).slice(0, 3).map((byte) => byte / 255).map((c) => (c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4));
const dot = (row, vector) => row.reduce((sum, weight, index) => sum + weight * vector[index], 0);
const TO_XYZ = [[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]];

export function contrast(first, second) {
  const [dark, light] = [first, second].map((colour) => dot(TO_XYZ[1], linear(colour)) + 0.05).sort((a, b) => a - b);
  return light / dark;
}

/** The model of Machado, Oliveira and Fernandes (2009) at full severity, in linear RGB. */
export const VISIONS = {
  typical: [[1, 0, 0], [0, 1, 0], [0, 0, 1]],
  protanopia: [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
  deuteranopia: [[0.367, 0.861, -0.228], [0.28, 0.673, 0.047], [-0.012, 0.043, 0.969]],
  tritanopia: [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
};

function lab(colour, vision) {
  const seen = vision.map((row) => Math.min(1, Math.max(0, dot(row, linear(colour)))));
  const [x, y, z] = TO_XYZ.map((row) => dot(row, seen) / dot(row, [1, 1, 1])).map((t) => (t > 0.008856 ? Math.cbrt(t) : 7.787 * t + 16 / 116));
  return [116 * y - 16, 500 * (x - y), 200 * (y - z)];
}

/** CIE76: about 2 is just noticeable. */
export const distance = (first, second, vision) => Math.hypot(...lab(first, vision).map((value, axis) => value - lab(second, vision)[axis]));
