# Universities and research bodies: the tier primary, in every market. The form is that of official.yaml.
# sites.yaml takes back the commercial sites that hold a .edu name from before the ending was restricted.

endings: edu 教育.香港 ศึกษา.ไทย ак.срб

countries:
  ac: ae at bd be bw ci cn cr cy eg fj gn id il in ir jp ke kr lk ls ma me mu mw mz ni nz pa pg pk rs rw sz th tz ug uk vn za zm zw
  edu: >
    af al ao ar au az ba bb bd bh bi bm bn bo br bs bt bz ci cn co cu cv do dz ec ee eg es et ge gh gi gr gt gy hk hn ht in iq it jm jo kg
    kh kw ky kz la lb lk lr ly mk mm mn mo mt mv mx my mz na ng ni np om pa pe pg ph pk pr ps pt py qa rs sa sb sd sg sl sn so sv sy tm tr
    tt tw ua uy ve vn ye za zm
  res: in
  re: kr
  ed: jp
  rnu: tn

# Many countries have no academic ending, and anyone there may register a name such as uni-example.de.
sites:
  at: tuwien.at tugraz.at uni-graz.at jku.at
  be: kuleuven.be ugent.be uclouvain.be ulb.be vub.be uantwerpen.be uliege.be
  br: usp.br unicamp.br unesp.br ufrj.br ufmg.br ufrgs.br ufsc.br unb.br fiocruz.br inpe.br
  ca: >
    utoronto.ca ubc.ca mcgill.ca umontreal.ca ualberta.ca uwaterloo.ca mcmaster.ca uottawa.ca ucalgary.ca queensu.ca uwo.ca sfu.ca yorku.ca
    dal.ca ulaval.ca uvic.ca concordia.ca carleton.ca umanitoba.ca usask.ca uqam.ca torontomu.ca uoguelph.ca
  ch: ethz.ch epfl.ch uzh.ch unibe.ch unibas.ch unige.ch unil.ch unifr.ch unisg.ch usi.ch zhaw.ch psi.ch wsl.ch cern.ch cern
  cl: uchile.cl uc.cl
  cn: cas.cn
  cz: cuni.cz cvut.cz muni.cz cas.cz
  de: >
    mpg.de fraunhofer.de helmholtz.de dlr.de dfg.de fz-juelich.de tum.de lmu.de uni-muenchen.de fu-berlin.de hu-berlin.de tu.berlin
    tu-berlin.de rwth-aachen.de tu-dresden.de tu-darmstadt.de tu-dortmund.de uni-heidelberg.de uni-bonn.de uni-hamburg.de uni-koeln.de
    uni-freiburg.de uni-tuebingen.de uni-goettingen.de uni-frankfurt.de uni-stuttgart.de uni-muenster.de uni-leipzig.de uni-mainz.de
    uni-mannheim.de uni-bremen.de uni-hannover.de uni-jena.de uni-kiel.de uni-konstanz.de uni-potsdam.de uni-wuerzburg.de fau.de
    ruhr-uni-bochum.de charite.de
  dk: ku.dk dtu.dk au.dk aau.dk sdu.dk
  ee: ut.ee taltech.ee
  es: csic.es ucm.es uam.es upm.es uab.cat uv.es ugr.es us.es usal.es upv.es uc3m.es ehu.eus
  fi: helsinki.fi aalto.fi tuni.fi utu.fi oulu.fi jyu.fi
  fr: >
    cnrs.fr inria.fr inserm.fr inrae.fr cea.fr ined.fr pasteur.fr college-de-france.fr sorbonne-universite.fr universite-paris-saclay.fr
    u-paris.fr psl.eu ens.fr sciencespo.fr pantheonsorbonne.fr univ-amu.fr univ-lyon1.fr univ-grenoble-alpes.fr univ-cotedazur.fr
    univ-lille.fr u-bordeaux.fr unistra.fr umontpellier.fr univ-eiffel.fr
  gr: uoa.gr ntua.gr auth.gr
  hk: hku.hk ust.hk
  hu: elte.hu bme.hu
  ie: tcd.ie ucd.ie ucc.ie dcu.ie ul.ie universityofgalway.ie maynoothuniversity.ie
  it: cnr.it infn.it unibo.it uniroma1.it unimi.it polimi.it polito.it unipd.it unipi.it unifi.it unina.it unito.it unibocconi.it
  jp: riken.jp waseda.jp
  li: uni.li liechtenstein-institut.li
  lu: uni.lu
  mc: centrescientifique.mc
  mx: unam.mx ipn.mx tec.mx colmex.mx
  nl: uva.nl vu.nl tudelft.nl uu.nl universiteitleiden.nl rug.nl wur.nl eur.nl tue.nl utwente.nl ru.nl maastrichtuniversity.nl knaw.nl
  "no": uio.no uib.no ntnu.no uit.no nmbu.no
  pl: uw.edu.pl uj.edu.pl pw.edu.pl agh.edu.pl amu.edu.pl pwr.edu.pl pan.pl
  pt: ulisboa.pt up.pt uc.pt unl.pt uminho.pt
  ru: msu.ru spbu.ru hse.ru ras.ru
  se: uu.se lu.se su.se kth.se ki.se gu.se chalmers.se liu.se umu.se slu.se
