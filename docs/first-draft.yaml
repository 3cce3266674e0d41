# The stand-ins of Coloma before they were tuned. lab-tutorial.md studies them.
variant: First draft
game: coloma
source: stand-in

buildings:
  stamp_mill: {cost: {bucks: 3}, saw_cost: {bucks: 2}}
  lumber_yard: {vp: 1}
  cabinet_shop: {cost: {bucks: 3}}
  foundry: {vp: 2}
  toll_house: {vp: 2}
  undertaker: {cost: {bucks: 2}, saw_cost: {bucks: 1}, vp: 1}
  church:
    vp: 3
    ability:
      - collect: {vp: 1}
        per: grave
        at_most: 7

bridges:
  drovers: {at_most: 10}
  settlers: {vp: 2, at_most: 10}
  coopers: {vp: 3}

spaces:
  folsom: {reward: [{gain: {vp: 5}}]}
  salmon_falls: {reward: [{gain: {vp: 2}}]}
  auburn: {reward: [{gain: {horses: 1, vp: 2}}]}
  rattlesnake_bar: {reward: [{gain: {gold: 1, vp: 1}}]}
  georgetown: {reward: [{gain: {gold: 2}}]}
