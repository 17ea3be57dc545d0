# How letters are heard, and what it costs to write one sound for another. A slip of the hand costs 1.
# Capitals stand for sounds that Latin writes with two letters: S sh, C ch, K kh, G gh, T th, D dh, J zh. Q and H are
# the Arabic ain and heavy h.

# Spellings and their sounds. The longest that fits is taken. Any other letter stands for itself.
spellings: {dzh: j, sch: S, tch: C, sh: S, ch: C, kh: K, gh: G, th: T, dh: D, zh: J, dj: j, ph: f, ck: k, ce: se, ci: si, cy: sy, c: k,
  x: ks, tz: ts, ee: i, oo: u, ou: u,
  ا: a, ب: b, پ: p, ت: t, ث: T, ج: j, چ: C, ح: H, خ: K, د: d, ذ: D, ر: r, ز: z, ژ: J, س: s, ش: S, ص: s, ض: d, ط: t, ظ: D, ع: Q,
  غ: G, ف: f, ڤ: v, ق: q, ك: k, گ: g, ل: l, م: m, ن: "n", ه: h, و: w, ي: "y", ٹ: t, ڈ: d, ڑ: r, ں: "n",
  א: a, ב: b, ג: g, ד: d, ה: h, ו: w, ז: z, ח: h, ט: t, י: "y", כ: k, ך: K, ל: l, מ: m, ם: m, נ: "n", ן: "n", ס: s, ע: Q, פ: p,
  ף: f, צ: ts, ץ: ts, ק: k, ר: r, ש: S, ת: t,
  # The other scripts of India are laid out as Devanagari is, and read as it.
  अ: a, आ: a, इ: i, ई: i, उ: u, ऊ: u, ऋ: ri, ऎ: e, ए: e, ऐ: ai, ऑ: o, ऒ: o, ओ: o, औ: au, क: k, ख: K, ग: g, घ: G, ङ: "n", च: C, छ: C,
  ज: j, झ: j, ञ: "n", ट: t, ठ: T, ड: d, ढ: D, ण: "n", त: t, थ: T, द: d, ध: D, न: "n", ऩ: "n", प: p, फ: f, ब: b, भ: b, म: m, य: "y",
  र: r, ऱ: r, ल: l, ळ: l, ऴ: l, व: w, श: S, ष: S, स: s, ह: H, "\u093E": a, "\u093F": i, "\u0940": i, "\u0941": u, "\u0942": u,
  "\u0943": ri, "\u0946": e, "\u0947": e, "\u0948": ai, "\u0949": o, "\u094A": o, "\u094B": o, "\u094C": au, "\u0901": "n",
  "\u0902": "n", "\u093C": "", "\u094D": ""}

# Words are looked up by their consonants, with those of one group counted as the same.
groups: [bp, tT, dDz, kqgjKGJ, SC, fv, s, hH, r, l, m, "n"]

# Between two words of one script.
spelt:
  # Leaving a sound out.
  omit: {a: 0.4, e: 0.35, i: 0.4, o: 0.5, u: 0.5, "y": 0.35, w: 0.5, h: 0.65, Q: 0.7}
  # The same at the end of a word.
  omit_last: {h: 0.1, s: 0.6, t: 0.8}
  # Writing one of a pair for the other.
  swap: {ae: 0.25, ei: 0.2, ai: 0.4, ao: 0.5, au: 0.45, eo: 0.5, eu: 0.4, io: 0.6, iu: 0.45, ou: 0.15, iy: 0.1, ey: 0.3, uw: 0.15,
    ow: 0.25, qk: 0.25, qg: 0.25, gj: 0.35, qj: 0.45, gk: 0.5, Kk: 0.4, Kh: 0.45, Gg: 0.3, Gq: 0.45, Tt: 0.3, Ts: 0.6, TD: 0.5,
    Dd: 0.2, Dz: 0.25, dz: 0.6, SC: 0.25, Ck: 0.5, CK: 0.4, Ss: 0.6, sz: 0.45, Jj: 0.2, Jz: 0.5, jy: 0.4, ji: 0.5, bp: 0.5, fv: 0.5,
    vw: 0.3, dt: 0.7, mn: 0.8, Hh: 0.4, HK: 0.6}

# Between a script that leaves out short vowels and Latin letters. These add to the costs above.
unvowelled:
  # Leaving out a sound of the first.
  omit: {a: 0.4, w: 0.55, "y": 0.45, Q: 0.15, h: 0.8, H: 0.8, e: 0.5, i: 0.5, o: 0.5, u: 0.5}
  omit_last: {h: 0.25}
  # Leaving out a sound of the Latin.
  omit_latin: {a: 0.06, e: 0.06, i: 0.12, o: 0.15, u: 0.12, "y": 0.25, w: 0.4, h: 0.6}
  # A sound of the first, then its Latin spelling.
  swap: {Hh: 0, ae: 0.1, ao: 0.25, au: 0.25, ai: 0.25, wu: 0, wo: 0, wv: 0.2, yi: 0, ye: 0.08, ya: 0.35, Qa: 0, Qe: 0.05, Qi: 0.05, Qo: 0.05,
    Qu: 0.05, bp: 0.1, bv: 0.4, fv: 0.1, pf: 0.3, jg: 0.1, qg: 0.1, qk: 0.15, Gg: 0.1, Dz: 0.1, Dd: 0.1, dD: 0.1, DT: 0.2, SC: 0.1, zs: 0.2}
  # The same at the end of a word, where h is the feminine ending.
  swap_last: {ha: 0, he: 0.1, ht: 0.2, ya: 0.15}
