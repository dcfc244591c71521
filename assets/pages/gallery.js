
"use strict";

function showTheme(choice) {
  const { scheme, ...colors } = JSON.parse(choice.dataset.palette);
  document.documentElement.style.colorScheme = scheme;
  for (const [role, color] of Object.entries(colors)) {
    document.documentElement.style.setProperty(`--${role}`, color);
  }
  for (const lesson of document.querySelectorAll(".lesson")) {
    const versions = [...lesson.children];
    const matching = versions.filter((version) => version.dataset.theme === choice.value);
    // A lesson that was not rendered in this theme stays on the page in another.
    const shown = matching.length ? matching : versions.slice(0, 1);
    for (const version of versions) {
      version.hidden = !shown.includes(version);
      if (version.hidden) version.querySelector("video")?.pause();
    }
  }
}

function clock(seconds) {
  return `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;
}

function setUpPlayer(video) {
  const part = (selector) => video.parentElement.querySelector(selector);
  const toggle = () => (video.paused ? play() : video.pause());
  // A pause that comes before the first frame rejects the promise, and is no fault.
  const play = () => video.play().catch(() => {});
  const scrub = part(".scrub");
  let scrubbedEarly = false;

  part(".play").onclick = video.onclick = toggle;
  part(".restart").onclick = () => {
    video.currentTime = 0;
    play();
  };
  scrub.oninput = () => {
    if (video.readyState) video.currentTime = scrub.value * video.duration;
    else if (!scrubbedEarly) {
      scrubbedEarly = true;
      video.preload = "auto";
      video.addEventListener("loadedmetadata", scrub.oninput, { once: true });
      video.load();
    }
  };
  video.onplay = video.onpause = () => {
    part(".play").textContent = video.paused ? "Play" : "Pause";
  };
  video.ontimeupdate = () => {
    if (!video.duration) return;
    if (!scrub.matches(":active")) scrub.value = video.currentTime / video.duration;
    part("output").textContent = `${clock(video.currentTime)} / ${clock(video.duration)}`;
  };

  // Under the picture, where the captions cover nothing.
  const track = video.textTracks[0];
  if (!track) return;
  track.mode = "hidden";
  track.oncuechange = () => {
    part(".caption").textContent = [...track.activeCues].at(-1)?.getCueAsHTML().textContent ?? "";
  };
}

async function copy(button) {
  const snippet = button.nextElementSibling;
  try {
    await navigator.clipboard.writeText(snippet.textContent);
    button.textContent = "Copied";
  } catch {
    getSelection().selectAllChildren(snippet);
    button.textContent = "Press Ctrl+C";
  }
  setTimeout(() => (button.textContent = "Copy"), 1500);
}

document.querySelector("#themes").onchange = (event) => showTheme(event.target);
document.querySelectorAll("#themes :checked").forEach(showTheme);
document.querySelectorAll("video").forEach(setUpPlayer);
for (const button of document.querySelectorAll(".copy")) button.onclick = () => copy(button);
