<affaires><enteteFlux><idFlux>X12</idFlux><dateCreation>2026-05-20T09:00:00</dateCreation></enteteFlux></affaires>
