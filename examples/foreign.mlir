// mlird does not know the dialect "audio". It says so once, and still checks the rest: change the
// type of arith.mulf to see. Definition, references and rename work on the unknown ops too.

func.func @amplify(%stream: !audio.stream, %gain: f32) -> f32 {
  %sample = audio.read %stream channel 0 : f32
  %louder = arith.mulf %sample, %gain : f32
  %clipped = "audio.clip"(%louder) {limit = 1.0 : f32} : (f32) -> f32
  return %clipped : f32
}
