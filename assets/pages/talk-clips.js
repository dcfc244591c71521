// The steps' clips. Each stays text in the page until a step near it is shown.
class Clips {
  static NEAR = 2;
  #texts;
  #arrivals = [];
  #videos = new Map();

  constructor(frames, fps) {
    this.frames = frames;
    this.fps = fps;
    this.#texts = frames.map(() => new Promise((resolve) => this.#arrivals.push(resolve)));
  }

  arrived(element) {
    this.#arrivals.shift()(element);
  }

  // The step's video, paused at a share of its motion from 0 to 1.
  async at(step, share) {
    if (!this.#videos.has(step)) this.#videos.set(step, this.#load(step));
    const video = await this.#videos.get(step);
    // The middle of a frame, where rounding cannot pick its neighbour.
    const time = (Math.round(share * (this.frames[step] - 1)) + 0.5) / this.fps;
    video.pause();
    if (Math.abs(video.currentTime - time) > 1e-4) video.currentTime = time;
    if (video.seeking) await Clips.#next(video, "seeked");
    return video;
  }

  // Earlier steps wait on their last frame and later ones on their first, so both show at once.
  keepNear(step) {
    for (const [other, loading] of this.#videos) {
      if (Math.abs(other - step) <= Clips.NEAR) continue;
      this.#videos.delete(other);
      loading.then((video) => {
        URL.revokeObjectURL(video.src);
        video.removeAttribute("src");
        video.load();
      });
    }
    for (const other of [step + 1, step - 1, step + 2, step - 2]) {
      if (other in this.frames) this.at(other, other < step ? 1 : 0);
    }
  }

  async #load(step) {
    const { textContent } = await this.#texts[step];
    const file = await (await fetch(`data:video/mp4;base64,${textContent}`)).blob();
    const video = document.createElement("video");
    Object.assign(video, { muted: true, playsInline: true, preload: "auto" });
    video.src = URL.createObjectURL(file);
    await Clips.#next(video, "loadedmetadata");
    return video;
  }

  static #next(video, event) {
    return new Promise((resolve, reject) => {
      video.addEventListener(event, resolve, { once: true });
      video.addEventListener("error", () => reject(video.error), { once: true });
    });
  }
}
