// The picture. A canvas keeps its last frame until the next is decoded, so it is never blank.
class Stage {
  step = 0;
  share = 0;
  onchange = () => {};
  #canvas;
  #clips;
  #wanted = null;
  #busy = false;
  #playing = null;
  #matched = false;

  constructor(canvas, clips) {
    this.#canvas = canvas;
    this.#clips = clips;
  }

  // Show a step at a share of its motion, and perhaps play on from there.
  show(step, share, play = false) {
    this.#playing?.pause();
    this.#playing = null;
    Object.assign(this, { step, share });
    this.#wanted = { step, share, play };
    this.#canvas.dataset.state = "seeking";
    this.onchange();
    if (!this.#busy) this.#serve();
  }

  // One seek at a time, always to the latest wish, so that the picture keeps up with a hand.
  async #serve() {
    this.#busy = true;
    try {
      while (this.#wanted) {
        const { step, share, play } = this.#wanted;
        this.#wanted = null;
        const video = await this.#clips.at(step, share);
        if (step === this.step) this.#paint(video);
        if (this.#wanted) continue;
        this.#canvas.dataset.state = play ? "playing" : "still";
        if (play) this.#play(video);
        this.#clips.keepNear(step);
      }
    } finally {
      this.#busy = false;
    }
  }

  #play(video) {
    const run = (this.#playing = { pause: () => video.pause() });
    const finish = () => this.#playing === run && this.show(this.step, 1);
    const tick = () => {
      if (this.#playing !== run) return;
      this.#paint(video);
      const frame = video.currentTime * this.#clips.fps;
      this.share = Math.min(1, frame / this.#clips.frames[this.step]);
      this.onchange();
      requestAnimationFrame(tick);
    };
    video.onended = finish;
    video.play().then(tick, finish);
  }

  #paint(video) {
    const pen = this.#canvas.getContext("2d");
    pen.drawImage(video, 0, 0);
    if (this.#matched) return;
    // Browsers differ in how they turn video into colours, so the page takes the picture's own.
    const [red, green, blue] = pen.getImageData(0, 0, 1, 1).data;
    document.documentElement.style.setProperty("--background", `rgb(${red} ${green} ${blue})`);
    this.#matched = true;
  }
}
